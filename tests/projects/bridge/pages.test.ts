import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { applyTo, configFile, css, design, expect, PAGE, test, viewport } from './site.js';

const FORM = `<!doctype html><html lang="en"><title>Form</title><link rel="stylesheet" href="/site.css">
<form onsubmit="event.preventDefault(); console.error('sent', who.value, size.value, note.value); document.body.innerHTML = this.dataset.next"
  data-next="<header class=masthead></header><main class=card></main>">
  <input id="who"><select id="size"><option>S<option>L</select><input id="note" value="old"><p hidden>Secret</p>
  <button type="button" onclick="this.textContent = 'Clicked'">Go</button><input type="submit"><div style="width: 900px">Wide</div></form>`;

test('check_url and browse', async ({ makeProject, makeFolder, serve, connect }) => {
  const project = makeProject({
    'index.html': PAGE,
    'form.html': FORM,
    'site.css': css({ gap: 32 }),
    'designs/home.png': await design(),
  });
  const { url } = await serve(project.dir);
  const other = await serve({ 'index.html': PAGE, 'site.css': css({ colour: '#dc2626' }) });
  project.write({ 'playwright.config.ts': configFile({ use: { baseURL: url, viewport } }) });
  const { call, refusal } = await connect(project);

  await test.step('against a design, and against the previous capture', async () => {
    expect((await call('check_url', { url: '/', label: 'home' })).data).toMatchObject({ status: 'stored', label: 'home' });
    const failing = await call('check_url', { url: '/', design: 'home.png' });
    expect(failing.data.edits).toMatchObject([{ file: 'site.css', line: 7 }]);
    applyTo(project, failing.data.edits);
    expect((await call('check_url', { url, design: 'designs/home.png' })).data.status).toBe('match');

    const changed = await call('check_url', { url: '/', label: 'home' });
    expect(changed.text).toContain('moved from 40,92 to 40,84');
    expect(changed.data.edits).toBeUndefined();
    expect((await call('check_url', { url: '/', label: 'home' })).data.status).toBe('match');
    expect((await call('check_url', { captures: 'list' })).data.labels).toMatchObject([{ label: 'home', captures: 3 }]);
    expect((await call('check_url', { captures: 'forget', label: 'home' })).text).toContain('forgotten: 3');
  });

  await test.step('against a second URL', async () => {
    const request = { url: '/', against: other.url };
    expect((await call('check_url', { ...request, options: { diagnosis: false } })).data).toMatchObject({
      status: 'diff',
      regions: 1,
    });
    expect((await call('check_url', { ...request, options: { mask: ['.card'] } })).data.status).toBe('match');
  });

  await test.step('bad input', async () => {
    expect(await refusal('check_url', { design: 'home.png' })).toContain('No page is open');
    expect(await refusal('check_url', { url: '/gone', design: 'home.png' })).toContain('HTTP 404');
    expect(await refusal('check_url', { url: '/', design: 'hone.png' })).toContain('home.png');
    expect(await refusal('check_url', { url: '/', design: '../../x.png' })).toContain('outside the project root');
    expect(await refusal('check_url', { url: '/', options: { stylePath: '../x.css' } })).toContain('outside the project root');
    expect(await refusal('check_url', { url: '/', options: { fullpage: true } })).toContain('Did you mean "fullPage"?');
    for (const wrong of [{ selector: '##', design: 'home.png' }, { selector: '##' }, { options: { mask: ['##'] } }]) {
      expect(await refusal('check_url', { url: '/', ...wrong })).toMatch(/^(?![^]*fault in)[^]*##/);
    }
    expect(await refusal('check_url', { url: 'view-source:file:///x' })).toContain('Cannot open');
    expect(await refusal('browse', { steps: [{ do: 'navigate', url }, { do: 'click' }] })).toBe('Step 2, click, lacks selector.');
  });

  await test.step('browse reaches a state that check_url checks', async () => {
    const fields = [
      { selector: '#who', value: 'Ada' },
      { selector: '#size', value: 'L' },
    ];
    const first = await call('browse', {
      steps: [
        { do: 'navigate', url: '/form.html' },
        { do: 'click', selector: 'text=Go' },
        { do: 'fill', fields },
        { do: 'type', selector: '#note', text: 'new', clear: true },
        { do: 'hasText', text: 'Clicked', selector: 'button' },
        { do: 'visible', selector: 'input' },
        { do: 'hidden', selector: 'p' },
        { do: 'count', selector: 'input', count: 3 },
        { do: 'noConsoleErrors' },
        { do: 'resize', width: 1000, height: 300 },
        { do: 'noOverflow' },
        { do: 'resize', ...viewport },
        { do: 'screenshot', selector: '#who', format: 'jpeg' },
        { do: 'screenshot', fullPage: true },
      ],
    });
    expect(first.data).toMatchObject({ ok: true, stepsRun: 14 });
    expect(first.data.pageData.slice(0, 2)).toEqual([`url: ${url}/form.html`, 'title: Form']);
    expect(first.images.map(({ mimeType }) => mimeType)).toEqual(['image/jpeg', 'image/png']);

    const failures = [
      { do: 'hasText', text: 'Secret' },
      { do: 'visible', selector: 'p' },
      { do: 'hidden', selector: 'form' },
      { do: 'count', selector: 'input', count: 2 },
      { do: 'noOverflow' },
      { do: 'accessible' },
      { do: 'click', selector: '#absent' },
      { do: 'noConsoleErrors' },
    ];
    const second = await call('browse', { steps: failures, timeout: 100 });
    expect(second).toMatchObject({ isError: true, data: { ok: false, stepsRun: 7, failedSteps: 7 } });
    expect(second.text).toContain('> 4 count failed: input matches 3, not 2');

    const steps = [
      { do: 'press', selector: '#who', key: 'Enter' },
      { do: 'console', errorsOnly: true, limit: 1 },
      { do: 'noConsoleErrors' },
    ];
    const third = await call('browse', { steps });
    expect(third.text).toContain('> 2 console: error: sent Ada L new');
    expect(third.data.failedSteps).toBe(1);
    const checked = await call('check_url', { design: 'home.png' });
    expect(checked.data).toMatchObject({ status: 'match', pageData: ['console: sent Ada L new'] });
  });

  await test.step('a file: page loads nothing from outside the root', async () => {
    const outside = pathToFileURL(`${makeFolder({ 'a.js': 'document.title += " outside"' })}/a.js`).href;
    const page = `<title>File</title><script src="in.js"></script><script src="${outside}"></script>`;
    project.write({ 'file.html': page, 'in.js': 'document.title += " inside"' });
    const steps = [{ do: 'navigate', url: pathToFileURL(project.path('file.html')).href }];
    expect((await call('browse', { steps })).data.pageData).toContain('title: File inside');
    expect(await refusal('browse', { steps: [{ do: 'navigate', url: outside }] })).toContain('outside the project root');
  });

  await test.step('cancelling frees a page that hangs', async () => {
    const cancel = new AbortController();
    const hangs = await serve({
      'index.html': '<body onkeydown="const r = new XMLHttpRequest(); r.open(`GET`, `/wait`, false); r.send()">',
      wait: () => cancel.abort(),
    });
    const steps = [
      { do: 'navigate', url: hangs.url },
      { do: 'press', key: 'a' },
    ];
    await expect(call('browse', { steps }, { signal: cancel.signal })).rejects.toThrow();
    expect(await refusal('browse', { steps: [{ do: 'console' }] })).toContain('No page is open');
  });

  await test.step('compare_images', async () => {
    project.write({ 'red.png': await design({ colour: '#dc2626' }) });
    const pair = { design: 'designs/home.png', actual: 'red.png' };
    const reported = await call('compare_images', { ...pair, output: 'diff.png' });
    const metrics = { diffPixels: 16_000, totalPixels: 120_000, bounds: { x: 40, y: 84, width: 160, height: 100 } };
    expect(reported).toMatchObject({ isError: false, data: { status: 'diff', regions: 1, metrics } });
    expect(reported.images).toHaveLength(2);
    expect(project.exists('diff.png')).toBe(true);
    expect(await refusal('compare_images', { ...pair, maxDiffPixelRatio: 0.1 })).toContain('More pixels differ');
    expect((await call('compare_images', { ...pair, maxDiffPixelRatio: 0.2 })).data.status).toBe('match');
    expect(await refusal('compare_images', { ...pair, actual: 'absent.png' })).toContain('ENOENT');
    expect(await refusal('compare_images', { ...pair, output: 'designs/home.png' })).toContain('exists already');
    const dots = Array.from(
      { length: 40 },
      (_, n) =>
        `<rect x="${(n % 8) * 50}" y="${(n >> 3) * 60}" width="9" height="9" fill="rgb(${(n % 8) * 30},${(n >> 3) * 40},0)"/>`,
    );
    const svg = (shapes) => `<svg width="400" height="300"><rect width="400" height="300" fill="#fff"/>${shapes}</svg>`;
    project.write({ 'blank.svg': svg(''), 'dots.svg': svg(dots.join('')) });
    const crowded = await call('compare_images', { design: 'blank.svg', actual: 'dots.svg' });
    expect(crowded.text).toMatch(/\d+ more: read_report offset=5[^]*Images: diff/);
    expect(fs.readFileSync(project.path('designs/home.png'))).toEqual(await design());
  });
});

test('check_url starts each call afresh, and audits the page after its reply', async ({ makeProject, serve, connect }) => {
  const visit = `<script>console.error('found', document.cookie, localStorage.length, sessionStorage.length);
    document.cookie = 'left=1'; localStorage.left = sessionStorage.left = 1</script>`;
  const { url } = await serve({ 'index.html': PAGE.replace(' lang="en"', '') + visit, 'site.css': css() });
  const state = (name) => JSON.stringify({ cookies: [{ name, value: '1', domain: '127.0.0.1', path: '/' }] });
  const project = makeProject({
    'playwright.config.ts': configFile({ use: { baseURL: url, viewport, storageState: 'state.json' } }),
    'state.json': state('first'),
    'designs/home.png': await design(),
  });
  const { call } = await connect(project);
  const check = (more = {}) => call('check_url', { url: '/', design: 'home.png', ...more });
  const health = async () => (await call('read_report', { health: true })).text;

  for (let round = 0; round < 3; round++) expect((await check()).data.pageData).toEqual(['console: found first=1 0 0']);
  expect(await health()).toContain('accessibility: html-has-lang');
  project.write({ 'state.json': state('second') });
  expect((await check()).data.pageData).toEqual(['console: found second=1 0 0']);
  expect((await check({ options: { accessibility: true } })).text).toContain('html-has-lang');
  await check({ options: { accessibility: false } });
  expect(await health()).not.toContain('html-has-lang');

  await call('browse', { steps: [{ do: 'navigate', url: '/' }] });
  expect((await check({ url: undefined })).text).toContain('Accessibility: read_report health=true.');
  expect((await call('browse', { steps: [{ do: 'navigate', url: '/site.css' }] })).data.ok).toBe(true);
  expect(await health()).toContain('accessibility: html-has-lang');
});

test('--hosted keeps pages and designs off a private server', async ({ makeProject, serve, connect }) => {
  // Both are our own loopback servers. One is let through by name, and stands for a public site.
  const inner = await serve({ 'index.html': PAGE, 'home.png': await design() });
  const byName = inner.url.replace('127.0.0.1', 'localhost');
  const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
  const outer = await serve({
    'index.html': PAGE,
    'site.css': css(),
    'home.png': await design(),
    away: redirect(`${byName}/`),
    'away.png': redirect(`${inner.url}/home.png`),
    'mapped.html': `${PAGE.replace('site.css', 'mapped.css')}<link rel="stylesheet" href="${inner.url}/site.css">`,
    'mapped.css': `${css({ colour: '#3b82f6' })}/*# sourceMappingURL=${inner.url}/site.css.map */`,
    'probe.html': `<img src="${inner.url}/home.png"><iframe src="${byName}/"></iframe><script>
      const socket = (url) => new Promise((resolve) => (new WebSocket(url.replace('http', 'ws')).onclose = resolve));
      Promise.allSettled([fetch('${byName}/'), fetch('/away'), socket('${inner.url}/socket'), socket(location.origin + '/socket')])
        .then(() => document.body.append('Tried'));</script>`,
  });
  const project = makeProject({ 'index.html': PAGE, 'designs/home.png': await design() });
  const { call, refusal, tools } = await connect(project, ['--hosted', '--allow-host', new URL(outer.url).host]);

  expect(tools.map(({ name }) => name)).not.toContain('run_specs');
  expect(await refusal('run_specs', { specs: ['.'] })).toContain('--hosted refuses run_specs');
  expect((await call('check_url', { url: outer.url, design: `${outer.url}/home.png` })).data.status).toBe('match');
  for (const url of [inner.url, byName, `${outer.url}/away`]) {
    expect(await refusal('check_url', { url, design: 'home.png' }), url).toContain('private address');
  }
  for (const design of [`${byName}/home.png`, `${outer.url}/away.png`]) {
    expect(await refusal('check_url', { url: outer.url, design }), design).toContain('private address');
  }
  expect(await refusal('check_url', { url: outer.url, against: inner.url })).toContain('private address');
  expect(await refusal('check_url', { url: pathToFileURL(project.path('index.html')).href })).toContain('refuses file: URLs');
  const steps = [
    { do: 'navigate', url: `${outer.url}/probe.html` },
    { do: 'hasText', text: 'Tried' },
  ];
  expect((await call('browse', { steps, timeout: 30_000 })).data.ok).toBe(true);
  // Tracing loads source maps and unreadable sheets from Node.
  expect((await call('check_url', { url: `${outer.url}/mapped.html`, design: 'home.png' })).data.status).toBe('diff');
  expect(outer.requests).toContain('/socket');
  expect(inner.requests).toEqual([]);
});
