import fs from 'node:fs';
import { DesignMatchError } from '../model/errors.js';
import { didYouMean } from '../model/suggest.js';
import type { ListedProject } from '../runs/events.js';
import { listSpecs, NO_SPECS } from '../runs/specs.js';

/** What we take from the Playwright config. */
export interface Settings {
  use: ListedProject['use'];
  webServerUrl?: string;
  hasWebServer: boolean;
}

/** In memory only, since a config holds credentials and depends on the environment. */
const cache = new Map<string, { text: string; settings: Promise<Settings> }>();

/** The named project's settings, or else those of the first Chromium project that is not a set-up step. */
export async function readSettings(configFile: string | undefined, projectName: string | undefined): Promise<Settings> {
  if (!configFile) {
    if (projectName) throw new DesignMatchError(`There is no Playwright config, and so no project "${projectName}".`);
    return { use: {}, hasWebServer: false };
  }
  const key = JSON.stringify([configFile, projectName]);
  const text = fs.readFileSync(configFile, 'utf8');
  const known = cache.get(key);
  if (known?.text === text) return known.settings;
  const settings = load(configFile, text, projectName);
  cache.set(key, { text, settings });
  // The cause of a failure may lie in another file, and be put right there.
  settings.catch(() => cache.delete(key));
  return settings;
}

async function load(configFile: string, text: string, projectName: string | undefined): Promise<Settings> {
  const { projects, webServerUrl } = await listSpecs(configFile, NO_SPECS);
  const project = projectName ? projectNamed(projects, projectName) : projects.find((one) => !one.isHelper && isChromium(one));
  const chosen = project ?? projects[0];
  // Another browser's launch options would not start Chromium.
  const use = !chosen || isChromium(chosen) ? chosen?.use : { ...chosen.use, channel: undefined, launchOptions: undefined };
  // Playwright hides a list of web servers from reporters, so only the text can tell that there is one.
  return { use: use ?? {}, webServerUrl, hasWebServer: !!webServerUrl || /^[^/*\n]*\bwebServer\b/m.test(text) };
}

function projectNamed(projects: ListedProject[], name: string): ListedProject {
  const found = projects.find((project) => project.name === name);
  if (found) return found;
  const names = projects.map((project) => project.name).filter(Boolean);
  const hint = didYouMean(name, names) || ` It has: ${names.join(', ') || 'none'}.`;
  throw new DesignMatchError(`The Playwright config has no project "${name}".${hint}`);
}

function isChromium({ use }: ListedProject): boolean {
  return (use.browserName ?? use.defaultBrowserType ?? 'chromium') === 'chromium';
}
