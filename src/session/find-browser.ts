import fs from 'node:fs';
import which from 'which';

/** The headless shell comes first: it starts faster, and it alone honours the hinting flag. */
const NAMES_ON_PATH = [
  'chromium-headless-shell',
  'chrome-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome-stable',
  'google-chrome',
  'chrome',
];

/** Makes text render as design tools draw it, whatever the machine's font settings. */
export const BROWSER_ARGS = ['--font-render-hinting=none', '--disable-lcd-text'];

/**
 * The `executablePath` to launch: CHROMIUM_PATH, else Playwright's own browser, else one on PATH.
 * Undefined leaves the choice to Playwright, which says how to install a browser where there is none.
 */
export async function findBrowser(env: NodeJS.ProcessEnv = process.env): Promise<string | undefined> {
  if (env.CHROMIUM_PATH) return env.CHROMIUM_PATH;
  const { chromium } = await import('@playwright/test');
  const full = chromium.executablePath();
  // Playwright only names the full browser. The shell, which it launches when headless, is installed beside it.
  if (fs.existsSync(full.replace(/([\\/])chromium-(\d+)[\\/].*$/, '$1chromium_headless_shell-$2'))) return undefined;
  if (fs.existsSync(full)) return full;
  for (const name of NAMES_ON_PATH) {
    const found = await which(name, { path: env.PATH, nothrow: true });
    if (found) return found;
  }
  return undefined;
}
