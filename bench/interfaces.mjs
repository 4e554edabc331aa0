// Times each command and each bridge tool at a usual size and at ten times it, and prints the size of what they answer.
// The usual size: a page of 1280×800 with three wrong rules, 10 specs, 2 designs in the folder, 5 steps, 5 labels.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium } from '@playwright/test';
import sharp from 'sharp';

const checkout = path.join(import.meta.dirname, '..');
const bin = path.join(checkout, 'dist/src/cli/index.js');
const runs = Number(process.env.BENCH_RUNS ?? 3);
/** An agent reads a reply before it calls again, and the bridge uses that time. A test, too, gets its page before it starts. */
const PAUSE_MS = 1500;
const viewport = { width: 1280, height: 800 };
const launchOptions = { executablePath: process.env.CHROMIUM_PATH, args: ['--font-render-hinting=none', '--disable-lcd-text'] };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const html = (size, sheet) => `<!doctype html><html lang="en"><title>Bench</title><link rel="stylesheet" href="${sheet}">
<header><h1>Plans</h1></header><main>${times(12 * size, (n) => `<section><h2>Plan ${n}</h2><p>For teams of ${n + 2}.</p><a href="#">Choose</a></section>`).join('\n')}</main>`;
const css = (wrong) => `body { margin: 0; font: 16px/24px sans-serif; }
header { padding: ${wrong ? 24 : 16}px 40px; background: #f3f4f6; }
h1 { margin: 0; }
main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 24px; padding: 24px 40px; }
section { padding: 24px; border: 1px solid #9ca3af; border-radius: ${wrong ? 4 : 16}px; }
a { display: inline-block; padding: 8px 16px; color: #fff; background: ${wrong ? '#7c3aed' : '#2563eb'}; }
`;

async function makeProject(size, browser) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'design-match-bench-')));
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  };
  write('site.css', css(true));
  const bodies = { '/': html(size, 'site.css'), '/right': html(size, 'right.css'), '/small': html(1, 'right.css') };
  const sheets = { '/site.css': css(true), '/right.css': css(false) };
  const server = http.createServer(({ url }, response) => {
    response
      .writeHead(200, { 'content-type': sheets[url] ? 'text/css' : 'text/html' })
      .end(sheets[url] ?? bodies[url] ?? bodies['/small']);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseURL = `http://127.0.0.1:${server.address().port}`;

  const page = await browser.newPage({ viewport });
  const shoot = (route) => page.goto(baseURL + route).then(() => page.screenshot({ fullPage: true }));
  write('right.png', await shoot('/right'));
  write('wrong.png', await shoot('/'));
  const small = await shoot('/small');
  await page.close();
  times(2 * size, (n) => write(`designs/page-${n}.png`, small));
  times(25 * size, (n) => write(`.design-match/captures-v1/old-${n % (5 * size)}/${n + 1}-1280x800.png`, small));
  const spec = `import { test, expect } from 'playwright-design-match';
test('plans', async ({ page }) => { await page.goto('/'); await expect(page).toMatchDesign('../right.png'); });`;
  times(10 * size, (n) => write(`tests/plans-${n}.spec.js`, spec));
  write(
    'timed/matcher.spec.js',
    `import { test, expect } from 'playwright-design-match';
for (let run = 0; run <= ${runs}; run++) test('run ' + run, async ({ page }) => {
  await new Promise((resolve) => setTimeout(resolve, ${PAUSE_MS}));
  const started = performance.now();
  await page.goto(process.env.BENCH_ROUTE);
  const status = await expect(page).toMatchDesign('../right.png').then(() => 'match', ({ matcherResult }) => matcherResult ? 'diff' : 'error');
  console.log('timed', status, performance.now() - started);
});`,
  );
  write('timed.config.js', `export default ${JSON.stringify({ testDir: 'timed', use: { baseURL, viewport, launchOptions } })};`);
  write('package.json', '{ "type": "module" }');
  write(
    'playwright.config.js',
    `export default ${JSON.stringify({ testDir: 'tests', use: { baseURL, viewport, launchOptions } })};`,
  );
  fs.mkdirSync(path.join(dir, 'node_modules/@playwright'), { recursive: true });
  fs.symlinkSync(checkout, path.join(dir, 'node_modules/playwright-design-match'), 'junction');
  fs.symlinkSync(
    path.join(checkout, 'node_modules/@playwright/test'),
    path.join(dir, 'node_modules/@playwright/test'),
    'junction',
  );
  const env = {
    ...process.env,
    DESIGN_MATCH_URL: baseURL,
    DESIGN_MATCH_STATE_DIR: path.join(dir, '.state'),
    CLAUDE_PROJECT_DIR: dir,
  };
  return { dir, env, server };
}

/** The median time of `runs` calls after one that warms up, with the last call's answer. */
async function measure(work, pauseMs = 0) {
  let answer = await work();
  const durations = [];
  while (durations.length < runs) {
    await delay(pauseMs);
    const started = performance.now();
    answer = await work();
    durations.push(performance.now() - started);
  }
  return `${median(durations)} ms, ${answer}`;
}

function median(durations) {
  return Math.round(durations.sort((a, b) => a - b)[runs >> 1]);
}

/** What check_url is held against: `page.goto` and `toMatchDesign` in a warm worker, without the test's own set-up. */
async function matcherAndNavigation({ dir, env }, route, status) {
  const args = ['node_modules/@playwright/test/cli.js', 'test', '--config=timed.config.js', '--reporter=line'];
  const child = spawn(process.execPath, args, {
    cwd: dir,
    env: { ...env, BENCH_ROUTE: route },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const output = await text(child.stdout);
  const [, ...durations] = [...output.matchAll(new RegExp(`timed ${status} ([\\d.]+)`, 'g'))].map(([, ms]) => Number(ms));
  if (durations.length !== runs) throw new Error(`The matcher did not give ${status} for ${route} each time:\n${output}`);
  return `${median(durations)} ms`;
}

async function command({ dir, env }, args, expectedCode) {
  const child = spawn(process.execPath, [bin, ...args], { cwd: dir, env });
  child.stdin.end(args[0] === 'hook' ? JSON.stringify({ tool_name: 'Edit', tool_input: { file_path: 'site.css' } }) : undefined);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (code !== expectedCode) throw new Error(`design-match ${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return `${stdout.length} chars`;
}

async function tool(client, name, args) {
  const { content, structuredContent, isError } = await client.callTool({ name, arguments: args }, undefined, {
    timeout: 300_000,
  });
  if (isError) throw new Error(`${name} failed: ${content[0].text}`);
  const sizes = await Promise.all(content.slice(1).map(({ data }) => sharp(Buffer.from(data, 'base64')).metadata()));
  const imageTokens = sizes.reduce((sum, { width, height }) => sum + Math.ceil((width * height) / 750), 0);
  return `${content[0].text.length + JSON.stringify(structuredContent).length} chars${imageTokens ? ` + ${imageTokens} image tokens` : ''}`;
}

const COMMANDS = [
  ['--version', 0],
  ['--help', 0],
  ['check /right right.png', 0],
  ['check / right.png', 1],
  ['check / --label bench', 0],
  ['check', 0],
  ['compare right.png wrong.png', 1],
  ['show-report --json', 0],
  ['captures list', 0],
  ['auth login bench --origin https://app.example --token abcdef', 0],
  ['auth list', 0],
  ['hook', 0],
  ['init', 0],
];

const toolCalls = (size) => [
  ['list_specs', {}],
  ['run_specs', { specs: ['plans-0.spec.js'] }],
  ['read_report', {}],
  ['get_region', { region: 1 }],
  ['check_url', { url: '/', label: 'bench' }, 'label'],
  ['compare_images', { design: 'right.png', actual: 'wrong.png' }],
  [
    'browse',
    {
      steps: [
        { do: 'navigate', url: '/' },
        ...times(5 * size - 2, () => ({ do: 'visible', selector: 'h1' })),
        { do: 'screenshot' },
      ],
    },
  ],
];

const table = {};
const browser = await chromium.launch(launchOptions);
for (const [column, size] of Object.entries({ usual: 1, 'ten times': 10 })) {
  const project = await makeProject(size, browser);
  const client = new Client({ name: 'bench', version: '1' });
  const enter = (row, figure) => ((table[row] ??= {})[column] = figure);
  const record = async (row, work, pauseMs) => enter(row, await measure(work, pauseMs));
  try {
    for (const [line, code] of COMMANDS)
      await record(line.replace(/ --origin.*/, ''), () => command(project, line.split(' '), code));
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], cwd: project.dir, env: project.env }),
    );
    await record('tool definitions', async () => {
      const { tools } = await client.listTools();
      return `${JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))).length} chars`;
    });
    for (const [name, args, note] of toolCalls(size))
      await record(note ? `${name}, ${note}` : name, () => tool(client, name, args));
    for (const [status, url] of Object.entries({ match: '/right', diff: '/' })) {
      const checkUrl = () => tool(client, 'check_url', { url, design: 'right.png' });
      enter(`matcher + navigation, ${status}`, await matcherAndNavigation(project, url, status));
      await record(`check_url, ${status}`, checkUrl, PAUSE_MS);
      await record(`check_url, ${status}, no pause`, checkUrl);
    }
  } finally {
    await client.close();
    project.server.close();
    fs.rmSync(project.dir, { recursive: true });
  }
}
await browser.close();
console.table(table);
