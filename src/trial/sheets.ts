import fs from 'node:fs/promises';
import path from 'node:path';
import type { Page } from '@playwright/test';
import valueParser from 'postcss-value-parser';
import { devtools } from '../capture/devtools.js';
import type { InPage } from '../capture/in-page.js';
import { redactUrls } from '../model/redact.js';
import type { LiveSheet } from '../model/styles.js';

const FETCH_TIMEOUT_MS = 3000;

/** Loads a URL with the page's cookies. Only a page that is itself a file may lead to other files, and only in the repository. */
export async function fetchAsPage(page: Page, repoRoot: string, url: string): Promise<string | undefined> {
  try {
    if (url.startsWith('file:')) {
      const [file, root] = await Promise.all([fs.realpath(new URL(url)), fs.realpath(repoRoot)]);
      return page.url().startsWith('file:') && file.startsWith(root + path.sep) ? await fs.readFile(file, 'utf8') : undefined;
    }
    const response = await page.request.get(url, { timeout: FETCH_TIMEOUT_MS });
    const text = response.ok() ? await response.text() : undefined;
    void response.dispose().catch(() => undefined);
    return text;
  } catch {
    // The caller says what is missing, and goes on without it.
    return undefined;
  }
}

/** The page's style sheets with their texts, each fetched once. */
export class Sheets {
  private readonly known = new Map<number, Promise<LiveSheet>>();
  private frameId?: Promise<string>;

  constructor(
    private readonly page: Page,
    private readonly inPage: InPage,
    private readonly fetchText: (url: string) => Promise<string | undefined>,
    private readonly warn: (message: string) => void,
  ) {}

  /** Readies the page for trials, giving it a readable copy of each sheet from another origin. */
  async begin(): Promise<void> {
    for (const url of await this.inPage.call('unreadableSheets')) {
      const text = await this.served(url);
      const fontsOnly = text !== undefined && !text.replace(/@font-face\s*{[^}]*}/g, '').includes('{');
      if (fontsOnly || (text !== undefined && (await this.inPage.call('mirrorSheet', url, text, withAbsoluteUrls(text, url)))))
        continue;
      this.warn(`The style sheet ${redactUrls(url)} could not be read, so its rules were not tried.`);
    }
  }

  get(id: number): Promise<LiveSheet> {
    const load = async (): Promise<LiveSheet> => {
      const sheet = await this.inPage.call('liveSheet', id);
      const text = sheet.text ?? (await this.served(sheet.url ?? ''));
      if (text === undefined)
        this.warn(`The style sheet ${redactUrls(sheet.url ?? '')} could not be fetched, so its rules were not traced.`);
      return { ...sheet, text: text ?? '' };
    };
    const sheet = this.known.get(id) ?? load();
    this.known.set(id, sheet);
    return sheet;
  }

  /** Chromium still holds the very bytes that it used, unless they are several megabytes. */
  private async served(url: string): Promise<string | undefined> {
    const cdp = await devtools(this.page);
    const again = async (): Promise<string | undefined> =>
      (await this.inPage.call('fetchSheet', url, FETCH_TIMEOUT_MS)) ?? this.fetchText(url);
    if (!cdp) return again();
    const frameId = await (this.frameId ??= cdp
      .send('Page.enable')
      .then(async () => (await cdp.send('Page.getFrameTree')).frameTree.frame.id));
    return cdp
      .send('Page.getResourceContent', { frameId, url })
      .then(({ content, base64Encoded }) => (base64Encoded ? Buffer.from(content, 'base64').toString() : content), again);
  }
}

/** A copy has no URL of its own to resolve against. Its fonts are dropped, as the original has loaded them. */
function withAbsoluteUrls(css: string, base: string): string {
  return css.replace(/@font-face\s*{[^}]*}|@import[^;{}]*;/g, '').replace(/url\((?:"[^"]*"|'[^']*'|[^)]*)\)/g, (token) => {
    const [call] = valueParser(token).nodes;
    const target = call.type === 'function' ? (call.nodes[0]?.value ?? '') : '';
    return /^(#|data:|$)/.test(target) || !URL.canParse(target, base)
      ? token
      : `url(${JSON.stringify(new URL(target, base).href)})`;
  });
}
