import { readHealth } from '../../src/health/index.js';
import { expect, test } from '../support/index.js';

const quick = { accessibility: false };

test('lists failed requests, exceptions and console errors once each, without secrets', async ({ page, serve }) => {
  const { url } = await serve({
    'index.html': `<img src="a.png?sig=hush"><link rel="stylesheet" href="site.css"><img src="cut">
      <script>for (let i = 0; i < 3; i++) console.error('Boom', 'Bearer abc123def456'); console.warn('fine')</script>
      <script>throw new TypeError('no widget')</script>`,
    cut: (request) => request.socket.destroy(),
  });
  await page.goto(url);
  const health = await readHealth(page, quick);
  expect(health[0]).toEqual({
    kind: 'request',
    message: `HTTP 404 for stylesheet ${url}/site.css`,
    count: 1,
    url: `${url}/site.css`,
    resourceType: 'stylesheet',
  });
  expect(health.map(({ message, count }) => `${count} ${message}`).sort()).toEqual([
    `1 HTTP 404 for image ${url}/a.png?sig=…`,
    `1 HTTP 404 for stylesheet ${url}/site.css`,
    '1 TypeError: no widget',
    `1 net::ERR_EMPTY_RESPONSE for image ${url}/cut`,
    '3 Boom Bearer [redacted]',
  ]);
  expect(JSON.stringify(health)).not.toContain('hush');
});

test('forgets the previous document, but not on pushState', async ({ page, serve }) => {
  const { url } = await serve({
    'bad.html': '<img src="a.png"><script>console.error("old"); throw new Error("old")</script>',
    'good.html': '<p>Fine',
  });
  await page.goto(`${url}/bad.html`);
  await page.evaluate(`history.pushState(null, '', '/elsewhere')`);
  expect(await readHealth(page, quick)).toHaveLength(3);
  await page.clearConsoleMessages();
  expect((await readHealth(page, quick)).map(({ kind }) => kind)).toEqual(['request', 'exception']);
  await page.goto(`${url}/good.html`);
  expect(await readHealth(page, quick)).toEqual([]);
});

test('still names a failed style sheet after a hundred later requests, and says what the cap left out', async ({
  page,
  serve,
}) => {
  const { url } = await serve({ 'index.html': '<link rel="stylesheet" href="site.css">', ok: 'ok' });
  await page.goto(url);
  await page.evaluate(async () => {
    await Promise.all(Array.from({ length: 120 }, (_, i) => fetch(i < 14 ? `/gone${i}` : `/ok?${i}`)));
  });
  const health = await readHealth(page, quick);
  expect(health).toHaveLength(11);
  expect(health[0]).toMatchObject({ url: `${url}/site.css`, resourceType: 'stylesheet' });
  expect(health[10]?.message).toBe('5 more not listed');
});

test('audits accessibility under a strict policy and a paused clock, leaving the page as found', async ({ page, serve }) => {
  const { url } = await serve({
    'index.html': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "default-src 'none'" })
        .end('<!doctype html><html lang="en"><title>T</title><main><h1>T</h1><button id="a"></button><button></button></main>'),
  });
  await page.clock.install({ time: 0 });
  await page.goto(url);
  await page.clock.pauseAt(600_000);
  const state = () => page.evaluate('[Object.getOwnPropertyNames(window), document.documentElement.outerHTML]');
  const before = await state();
  expect(await readHealth(page, { accessibility: true })).toEqual([
    { kind: 'accessibility', message: 'button-name (critical): Buttons must have discernible text, at #a', count: 2 },
  ]);
  expect(await state()).toEqual(before);
  expect(await readHealth(page, quick)).toEqual([]);
});

test('names the element that makes the page scroll sideways', async ({ page }) => {
  await page.setContent('<body style="margin: 0"><div style="overflow: auto"><p style="width: 3000px">Scrolls</div>');
  expect(await readHealth(page, quick)).toEqual([]);
  await page.setContent('<body style="margin: 0"><main><table class="prices" width="1400"><td>Wide</table></main>');
  expect(await readHealth(page, quick)).toEqual([
    {
      kind: 'overflow',
      message: 'table.prices ("Wide") reaches 120px past the viewport, so the page scrolls sideways',
      count: 1,
    },
  ]);
});
