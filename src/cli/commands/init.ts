import fs from 'node:fs';
import path from 'node:path';
import { eolOf } from '../../model/text.js';
import { listSpecs, NO_SPECS } from '../../runs/specs.js';
import { BROWSER_ARGS } from '../../session/find-browser.js';
import { Workspace } from '../../session/workspace.js';
import type { JsonFlag } from '../flags.js';
import { print } from '../output.js';

const IGNORED = ['design-report/', 'test-results/', '.design-match/'];
/** With --no-install, npx never fetches a package of that name where ours is absent. */
const COMMAND = ['npx', '--no-install', 'design-match'];

const SPEC = `import { test, expect } from 'playwright-design-match';

test('home page matches its design', async ({ page }) => {
  await page.goto('/');
  await expect(page).toMatchDesign('home.png'); // designs/home.png, beside the Playwright config
});
`;

const REPORTER = "reporter: [['list'], ['playwright-design-match/reporter']],";
const LAUNCH = `launchOptions: { args: ['${BROWSER_ARGS.join("', '")}'] }`;

const CONFIG = `import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  ${REPORTER}
  use: {
    baseURL: 'http://localhost:3000',
    ${LAUNCH},
  },
});
`;

const SNIPPETS = {
  'Playwright (playwright.config.ts)': `${REPORTER}\n// Optional, inside \`use\`. It saves a second capture, as it draws text as design tools do:\n${LAUNCH},`,
  'Claude Code, with the edit hook and the skill':
    'claude plugin marketplace add ./node_modules/playwright-design-match\nclaude plugin install design-match@design-match',
  'Claude Code, the bridge alone': `claude mcp add design-match -- ${COMMAND.join(' ')} mcp`,
  'Cursor (.cursor/mcp.json)': JSON.stringify({
    mcpServers: { 'design-match': { command: COMMAND[0], args: [...COMMAND.slice(1), 'mcp', '--root', '${workspaceFolder}'] } },
  }),
  'Cursor, the edit hook (.cursor/hooks.json)': JSON.stringify({
    version: 1,
    hooks: { postToolUse: [{ command: `${COMMAND.join(' ')} hook` }] },
  }),
  Codex: `codex mcp add design-match -- ${COMMAND.join(' ')} mcp`,
};

/** Adds what is missing, and changes no file but .gitignore. */
export async function init(flags: JsonFlag): Promise<void> {
  const workspace = new Workspace({ confined: false });
  const { configFile } = workspace;
  const project = configFile && (await listSpecs(configFile, NO_SPECS)).projects.find(({ isHelper }) => !isHelper);
  const testDir = project && project.testDir !== workspace.root ? project.testDir : workspace.path('tests');
  const extension = !configFile || configFile.endsWith('ts') ? 'ts' : 'js';
  const existing = designSpecIn(testDir);
  const spec = existing ?? path.join(testDir, `design.spec.${extension}`);

  const written = [
    !configFile && create(workspace.path('playwright.config.ts'), CONFIG),
    create(spec, SPEC),
    fs.mkdirSync(workspace.designsDir, { recursive: true }) && workspace.designsDir,
    addIgnored(workspace.path('.gitignore')),
  ].flatMap((file) => (file ? workspace.relative(file) : []));

  const text = [
    written.length ? `Wrote ${written.join(', ')}.` : 'Everything is in place already.',
    ...Object.entries(SNIPPETS).map(([title, snippet]) => `${title}:\n${snippet.replace(/^/gm, '  ')}`),
    `Next: ${existing ? '' : 'save a design as designs/home.png, point use.baseURL at your site, and '}run\n  npx playwright test ${workspace.relative(spec)}`,
  ];
  print(flags, { written, snippets: SNIPPETS }, text.join('\n\n'));
}

function designSpecIn(testDir: string): string | undefined {
  return fs
    .globSync('**/*.{spec,test}.?(c|m)[jt]s?(x)', { cwd: testDir, withFileTypes: true, exclude: ['**/node_modules'] })
    .flatMap((entry) => (entry.isFile() ? path.resolve(entry.parentPath, entry.name) : []))
    .find((file) => /toMatchDesign|testDesigns/.test(fs.readFileSync(file, 'utf8')));
}

function create(file: string, text: string): string | undefined {
  if (fs.existsSync(file)) return undefined;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { flag: 'wx' });
  return file;
}

function addIgnored(file: string): string | undefined {
  const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  const present = text.split('\n').map((line) => line.trim().replace(/^\/|\/$/g, ''));
  const missing = IGNORED.filter((line) => !present.includes(line.slice(0, -1)));
  if (!missing.length) return undefined;
  const newline = eolOf(text);
  fs.appendFileSync(file, [...(/[^\n]$/.test(text) ? [''] : []), ...missing, ''].join(newline));
  return file;
}
