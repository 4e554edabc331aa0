// Times the way from a live rule to a drafted edit: in a process that has seen nothing yet, and again in a later check.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const checkout = path.join(import.meta.dirname, '..');
const bundle = path.join(checkout, 'node_modules/.cache/bench-source.mjs');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ruleOf = (n) =>
  `.part-${n} .item {\n  margin: 0 0 ${n % 40}px;\n  color: #${100000 + n};\n  display: flex;\n  font-size: 14px;\n}\n`;

/** Rules in the built sheet, and other files in the repository. */
const SIZES = {
  '250 KB of CSS, 500 files': [2700, 500],
  '5 MB of CSS, 500 files': [54_000, 500],
  '250 KB of CSS, 50,000 files': [2700, 50_000],
};

function makeRepository(rules, files) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'design-match-bench-'));
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  };
  const partials = times(rules / 100, (file) => times(100, (n) => ruleOf(file * 100 + n)).join(''));
  partials.forEach((text, index) => write(`src/styles/_p${index}.scss`, text));
  write('src/styles/site.scss', partials.map((_, index) => `@use "p${index}";\n`).join(''));
  write('dist/site.css', partials.join(''));
  write('.gitignore', 'dist\n*.log\n');
  times(files, (n) =>
    write(`src/app/f${n % 50}/f${Math.floor(n / 500)}/c${n}.tsx`, `export const C = () => <p className="c${n}">Text</p>;\n`),
  );
  return root;
}

async function measure(repoRoot) {
  const { openProject } = await import(pathToFileURL(bundle));
  const text = fs.readFileSync(path.join(repoRoot, 'dist/site.css'), 'utf8');
  const documentUrl = 'http://localhost/';
  const element = {
    tag: 'p',
    id: null,
    classes: ['c7'],
    selector: 'p',
    documentUrl,
    attributes: {},
    text: 'Text',
    ancestors: [],
    twinIndex: 0,
    twinCount: 1,
  };
  const row = {};
  for (const check of ['first', 'later']) {
    const rules = text.match(/^\..*(?= \{)/gm).map((selector) => ({ selector, parents: [] }));
    const site = {
      kind: 'rule',
      element,
      rule: 1234,
      sheet: { id: 0, url: `${documentUrl}dist/site.css`, documentUrl, attributes: {}, text, rules },
    };
    const settings = [{ property: 'margin-bottom', from: '34px', to: '48px', slack: 0.5 }];
    const project = openProject({
      repoRoot,
      platform: 'auto',
      designTokens: [],
      fetchText: async () => undefined,
      warn: console.error,
    });
    const steps = {
      draft: async () =>
        (await project.draft({ site, settings, variables: {}, fontSizePx: 16, rootFontSizePx: 16, patchedVariables: [] }))
          .drafts[0],
      markup: () => project.locateMarkup(element),
    };
    for (const [name, step] of Object.entries(steps)) {
      const start = performance.now();
      if (!(await step())) throw new Error(`The ${name} step found nothing.`);
      row[`${name}, ${check} (ms)`] = Math.round(performance.now() - start);
    }
  }
  console.log(JSON.stringify({ ...row, 'memory (MB)': Math.round(process.memoryUsage.rss() / 1e6) }));
}

if (process.argv[2]) await measure(process.argv[2]);
else {
  const entryPoints = [path.join(checkout, 'src/source/index.ts')];
  await build({ entryPoints, outfile: bundle, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  const table = {};
  for (const [name, size] of Object.entries(SIZES)) {
    const root = makeRepository(...size);
    try {
      // Files younger than two seconds are never cached.
      await new Promise((resolve) => setTimeout(resolve, 2100));
      table[name] = JSON.parse(execFileSync(process.execPath, [import.meta.filename, root], { encoding: 'utf8' }));
    } finally {
      fs.rmSync(root, { recursive: true });
    }
  }
  console.table(table);
}
