import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from '@playwright/test';
import sharp from 'sharp';
import { checkDesign } from '../../../src/engine/index.js';
import type { DesignOptions } from '../../../src/model/options.js';
import type { CheckResult } from '../../../src/model/report.js';
import { applyEdits } from '../../../src/source/apply-edits.js';
import { test as base } from '../../support/index.js';
import type { Routes } from '../../support/server.js';

export { expect } from '@playwright/test';

const require = createRequire(import.meta.url);
const FACES = ['inter-latin-400-normal', 'inter-latin-700-normal', 'inter-latin-400-italic', 'lora-latin-400-normal'];
const FONTS = Object.fromEntries(
  FACES.map((face) => [
    `${face}.woff2`,
    fs.readFileSync(require.resolve(`@fontsource/${face.split('-')[0]}/files/${face}.woff2`)),
  ]),
);
const FONT_CSS = FACES.map((face) => {
  const [family, , weight, style] = face.split('-');
  return `@font-face { font-family: ${family}; font-weight: ${weight}; font-style: ${style}; src: url(/${face}.woff2) }`;
}).join('\n');

export const VIEWPORT = { width: 600, height: 400 };

/** A site of one page and one style sheet. */
export function site(body: string, css = '', head = ''): Record<string, string> {
  const links = '<link rel="stylesheet" href="/base.css">\n<link rel="stylesheet" href="/site.css">';
  return {
    'index.html': `<!doctype html>\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n${links}\n${head}\n<body>\n${body}\n</body>\n`,
    'base.css': `${FONT_CSS}\nbody { margin: 0; font: 16px/24px inter }\n`,
    'site.css': css,
  };
}

export interface Bench {
  /** Opens a site in a page of its own. Its text files are also the repository. */
  open: (files: Routes, context?: BrowserContextOptions, browser?: Browser) => Promise<Page>;
  /** The same browser's screenshot. */
  shoot: (files: Routes, context?: BrowserContextOptions) => Promise<Buffer>;
  /** Unhinted, drawn four times as large and averaged down, as a design tool would. */
  exportOf: (files: Routes) => Promise<Buffer>;
  check: (received: Page | Locator | Buffer, design: string | Buffer | Page, options?: DesignOptions) => Promise<CheckResult>;
  /** Launches a browser that is closed after the test. */
  launch: (options: Parameters<typeof chromium.launch>[0]) => Promise<Browser>;
}

export const test = base.extend<{ bench: Bench }>({
  bench: async ({ browser, serve, makeFolder, launchOptions }, use) => {
    const roots = new Map<Page, string>();
    const browsers: Browser[] = [];
    const open: Bench['open'] = async (files, context, other = browser) => {
      const page = await other.newPage({ viewport: VIEWPORT, ...context });
      roots.set(
        page,
        makeFolder(
          Object.fromEntries(Object.entries(files).filter((entry): entry is [string, string] => typeof entry[1] === 'string')),
        ),
      );
      await page.goto((await serve({ ...FONTS, ...files })).url, {
        waitUntil: Object.values(files).some((file) => typeof file === 'function') ? 'domcontentloaded' : 'load',
      });
      return page;
    };
    await use({
      open,
      shoot: async (files, context) => (await open(files, context)).screenshot({ fullPage: true }),
      async exportOf(files) {
        const page = await open(
          { ...files, 'base.css': `${files['base.css'] as string}* { text-rendering: geometricPrecision }` },
          { deviceScaleFactor: 4 },
        );
        const large = sharp(await page.screenshot({ fullPage: true }));
        return large.resize({ width: VIEWPORT.width, kernel: 'mitchell' }).png().toBuffer();
      },
      async check(received, design, options = {}) {
        const page = Buffer.isBuffer(received) ? undefined : 'page' in received ? received.page() : received;
        const [outcome] = await checkDesign(received, design, options, { rootDir: (page && roots.get(page)) ?? makeFolder() });
        return outcome.result;
      },
      async launch(options) {
        browsers.push(await chromium.launch({ ...launchOptions, ...options }));
        return browsers[browsers.length - 1];
      },
    });
    await Promise.all([...roots.keys()].map((page) => page.context().close()));
    await Promise.all(browsers.map((one) => one.close()));
  },
});

/** The files with a result's patches made. */
export function patched(files: Record<string, string>, result: CheckResult): Record<string, string> {
  const edits = result.patches.flatMap((patch) => patch.edits);
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      name,
      applyEdits(
        text,
        edits.filter((edit) => path.normalize(edit.file) === name),
      ),
    ]),
  );
}

export const jpegOf = async (bench: Bench, files: Parameters<Bench['exportOf']>[0]) =>
  sharp(await bench.exportOf(files))
    .jpeg({ quality: 85 })
    .toBuffer();

export const summaries = (result: CheckResult) =>
  result.error ? [result.error] : result.regions.map((region) => region.summary);

export const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join('\n');

/** A picture with detail at every scale. */
export function photo(seed: number, width = 240, height = 160) {
  const data = Buffer.alloc(width * height * 3);
  for (let at = 0; at < data.length; at++) {
    const [x, y, c] = [Math.floor(at / 3) % width, Math.floor(at / 3 / width), at % 3];
    data[at] =
      128 + 60 * Math.sin(x / (9 + seed * 5) + c * seed) + 40 * Math.cos(y / (7 + seed * 3) + c) + 20 * Math.sin((x * y) / 180);
  }
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export const CARD_HTML = `<main class="card">
  <h1 class="title">Quarterly report</h1>
  <p class="lead">Revenue grew in every region, and the new warehouse opened two weeks ahead of its plan.</p>
  <ul class="tags"><li class="tag">Finance</li><li class="tag">Logistics</li><li class="tag">Planning</li></ul>
  <a class="button" href="#">Download summary</a>
  <p class="note">Updated on Monday by the audit team</p>
</main>`;

export const CARD_CSS = `:root {
  --brand: #2563eb;
  --muted: #6b7280;
}
body {
  background: #f3f4f6;
}
.card {
  max-width: 420px;
  margin: 24px auto;
  padding: 24px 32px;
  background: #ffffff;
  border: 1px solid #d1d5db;
  border-radius: 12px;
}
.title {
  margin: 0 0 12px;
  font-size: 28px;
  font-weight: 700;
  line-height: 36px;
  color: #111827;
}
.lead {
  margin: 0;
  line-height: 1.5;
  color: #374151;
}
.tags {
  display: flex;
  gap: 8px;
  margin: 16px 0;
  padding: 0;
  justify-content: flex-start;
  list-style: none;
}
.tag {
  padding: 2px 10px;
  font-size: 13px;
  color: var(--brand);
  background: #dbeafe;
  text-transform: uppercase;
  letter-spacing: 1px;
}
.button {
  display: inline-block;
  padding: 8px 16px;
  color: #ffffff;
  background: var(--brand);
  border-radius: 6px;
  text-decoration: none;
  box-shadow: 0 4px 8px rgba(0, 0, 0, 0.3);
}
.note {
  margin: 20px 0 0;
  color: var(--muted);
  text-align: center;
  font-family: lora;
  opacity: 0.8;
}
`;

export const card = (from = '', to = '') => site(CARD_HTML, CARD_CSS.replace(from, to));
