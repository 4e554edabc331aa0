import sharp from 'sharp';
import { captureReference } from '../../../src/engine/index.js';
import { card, CARD_CSS, CARD_HTML, expect, photo, site, summaries, test } from './bench.js';

const gapOf = (height: number) => `<div style="height: ${height}px"></div>`;

test('lazy images and content that waits to be seen are painted, and scroll positions are kept', async ({ bench }) => {
  const page = (loading: string, script: string) =>
    site(
      `<div id="strip"><p>One slide, two slides, three slides, and many more</p></div>${gapOf(5000)}<img src="photo.png" loading="${loading}" width="240" height="160"><p id="late">Revealed at last</p>${script}`,
      `#strip { width: 100px; overflow: hidden; white-space: nowrap } #late { opacity: ${script ? 0 : 1}; transition: opacity 2s } #late.seen { opacity: 1 }`,
    );
  const image = { 'photo.png': await photo(1).png().toBuffer() };
  const reference = await bench.open({ ...page('eager', ''), ...image });
  await reference.evaluate('strip.scrollLeft = 60');
  const live = await bench.open({
    ...page(
      'lazy',
      '<script>new IntersectionObserver(([e]) => e.isIntersecting && late.classList.add("seen")).observe(late)</script>',
    ),
    ...image,
  });
  await live.evaluate('strip.scrollLeft = 60; scrollTo(0, 300)');

  expect(summaries(await bench.check(live, await reference.screenshot({ fullPage: true })))).toEqual([]);
  expect(await live.evaluate('[scrollY, strip.scrollLeft, document.images[0].loading]')).toEqual([300, 60, 'lazy']);
});

test("a 100vh hero keeps the viewport's height", async ({ bench }) => {
  const page = (height: string) =>
    site(`<header style="height: ${height}; background: teal">Hero</header><p>Below the fold</p>${gapOf(200)}`);

  expect(summaries(await bench.check(await bench.open(page('100vh')), await bench.shoot(page('400px'))))).toEqual([]);
});

test('resize handlers and a hovered tooltip do not notice the capture', async ({ bench }) => {
  const script = `<script>addEventListener('resize', () => bar.style.width = 0); tip.onmouseenter = () => js.hidden = false; tip.onmouseleave = () => js.hidden = true</script>`;
  const page = (shown: boolean) =>
    site(
      `<div id="bar"></div><p id="tip">Hover here <b id="css">Shown by CSS</b> <i id="js" ${shown ? '' : 'hidden'}>Shown by script</i></p>${gapOf(900)}${shown ? '' : script}`,
      `#bar { width: 200px; height: 20px; background: teal } #tip:not(:hover) #css { display: ${shown ? 'inline' : 'none'} }`,
    );
  const live = await bench.open(page(false));
  await live.hover('#tip');
  const design = await bench.shoot(page(true));

  for (let run = 0; run < 3; run++) expect(summaries(await bench.check(live, design))).toEqual([]);
  await expect(live.locator('#css')).toBeVisible();
  await expect(live.locator('#js')).toBeVisible();
  await expect(live.locator('#bar')).toHaveCSS('width', '200px');
});

test('a sticky header shows once at the top, and never over an element', async ({ bench }) => {
  const files = site(
    `<header>Menu</header>${gapOf(500)}<section>Section words</section>${gapOf(900)}`,
    'header { position: sticky; top: 0; height: 60px; background: gold } section { height: 200px; background: #eee }',
  );
  const [reference, live] = [await bench.open(files), await bench.open(files)];
  await live.evaluate('scrollTo(0, 550)');

  expect(summaries(await bench.check(live, await reference.screenshot({ fullPage: true })))).toEqual([]);
  expect(
    summaries(
      await bench.check(
        live.locator('section'),
        await reference.screenshot({ fullPage: true, clip: { x: 0, y: 560, width: 600, height: 200 } }),
      ),
    ),
  ).toEqual([]);
  expect(await live.evaluate('scrollY')).toBe(550);
});

test('a defect near the end of a page past 16,384px is found there, and a page past the limit is refused', async ({ bench }) => {
  const page = (colour: string, height = 20_000) =>
    site(`${gapOf(height)}<p style="margin: 0; color: ${colour}">The very end</p>`);
  const design = await bench.shoot(page('green'), { viewport: { width: 320, height: 400 } });

  expect((await bench.check(await bench.open(page('red')), design)).regions).toMatchObject([
    { kind: 'colour', elements: [{ y: 20_000 }] },
  ]);
  expect((await bench.check(await bench.open(page('red', 31_000)), design)).error).toContain('over the limit of 30,000');
});

test("an inner scroller is captured whole where it follows the viewport, and named where it doesn't", async ({ bench }) => {
  const page = (height: string) =>
    site(
      `<main style="height: ${height}; overflow: auto">${Array.from({ length: 30 }, (_, at) => `<div>Message number ${at}</div>`).join('')}</main>`,
    );
  const design = await bench.shoot(page('auto'));

  expect(summaries(await bench.check(await bench.open(page('100vh')), design))).toEqual([]);
  expect(summaries(await bench.check(await bench.open(page('300px')), design))).toEqual([
    expect.stringMatching(/^main scrolls, and hides 420px/),
  ]);
});

test('a sidebar that scrolls is not blamed for what differs further down the page', async ({ bench }) => {
  const page = (word: string) =>
    site(
      `<nav style="float: left; height: 100px; overflow: auto">${'<div>Entry</div>'.repeat(10)}</nav>${gapOf(900)}<p>${word}</p>`,
    );
  const result = await bench.check(await bench.open(page('Delivered')), await bench.shoot(page('Cancelled')));

  expect(result.regions, summaries(result).join()).toMatchObject([{ kind: 'text' }]);
});

test('a defect inside a frame or a shadow root has the right coordinates, and is traced there', async ({ bench }) => {
  const page = (a: string, b: string) => ({
    ...site(
      `<iframe src="inner.html"></iframe><div id="host"><template shadowrootmode="open"><link rel="stylesheet" href="shadow.css"><b></b></template></div>`,
      'iframe { display: block; margin: 30px; border: 5px solid }',
    ),
    'inner.html': '<!doctype html><link rel="stylesheet" href="inner.css"><i></i>',
    'inner.css': `i { display: block; width: 40px; height: 40px; background: ${a} }`,
    'shadow.css': `b { display: block; width: 50px; height: 50px; background: ${b} }`,
  });
  const [live, design] = [await bench.open(page('#dc2626', '#9333ea')), await bench.open(page('#16a34a', '#0ea5e9'))];
  const { regions, patches } = await bench.check(live, await design.screenshot());

  expect(regions.map(({ x, y, width }) => [x, y, width]).sort()).toEqual([
    [0, 220, 50],
    [43, 43, 40],
  ]);
  expect(patches.map(({ file, suggested }) => `${file} ${suggested}`).sort()).toEqual([
    'inner.css #16a34a',
    'shadow.css #0ea5e9',
  ]);
  const inner = (one: typeof live) => one.frameLocator('iframe').locator('i');
  expect(await bench.check(inner(live), await inner(design).screenshot())).toMatchObject({
    regions: [{ x: 43, y: 43 }],
    patches: [{ file: 'inner.css' }],
  });
});

for (const [name, answer] of [
  ['is a 404', (response: { writeHead(status: number): { end(): void } }) => response.writeHead(404).end()],
  ['never answers', () => undefined],
] as const) {
  test(`a web font that ${name} is the first finding, with no spacing patch`, async ({ bench }) => {
    const page = await bench.open({ ...card(), 'inter-latin-400-normal.woff2': (_, response) => answer(response) });
    await page.waitForFunction('document.styleSheets.length === 2');
    const result = await bench.check(page, await bench.shoot(card()), { timeout: 800 });

    expect(summaries(result)[0]).toContain('The web font "inter" did not load');
    expect(result.patches).toEqual([]);
  });
}

test('everything that moves is stilled: ten captures have the same bytes, and a fade-in has ended', async ({ bench }) => {
  const frames = Buffer.concat(['red', 'blue', 'lime'].map((_, at) => Buffer.alloc(20 * 20 * 3, 60 + at * 80)));
  const gif = await sharp(frames, { raw: { width: 20, height: 60, channels: 3, pageHeight: 20 } })
    .gif({ delay: [20, 20, 20], loop: 0 })
    .toBuffer();
  const html = `<p id="fade">Fades in</p><p id="spin">Spins</p><p id="web">Slides</p><img src="a.gif"><video id="film" muted loop width="40" height="40"></video><div id="host"></div>
    <svg width="60" height="20"><rect width="20" height="20"><animate attributeName="x" from="0" to="40" dur="0.3s" repeatCount="indefinite"/></rect></svg>
    <script>web.animate({ translate: '90px' }, { duration: 300, iterations: Infinity }); host.attachShadow({ mode: 'open' }).innerHTML = '<input>'; host.shadowRoot.firstChild.focus()</script>`;
  const page = await bench.open({
    ...site(
      html,
      '@keyframes in { from { opacity: 0 } } @keyframes spin { to { rotate: 1turn } } #fade { animation: in 60s } #spin { animation: spin 0.4s infinite }',
    ),
    'a.gif': gif,
  });
  await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 40, height: 40 });
    const context = canvas.getContext('2d')!;
    const timer = setInterval(
      () => Object.assign(context, { fillStyle: `hsl(${performance.now() % 360} 90% 50%)` }).fillRect(0, 0, 40, 40),
      20,
    );
    const recorder = new MediaRecorder(canvas.captureStream());
    const recorded = new Promise<BlobEvent>((resolve) => (recorder.ondataavailable = resolve));
    recorder.start();
    setTimeout(() => recorder.stop(), 600);
    const video = document.querySelector('video')!;
    video.src = URL.createObjectURL((await recorded).data);
    clearInterval(timer);
    // A recording has no length, and so cannot seek, until it has been read to its end.
    await video.play();
    video.currentTime = 1e6;
    await new Promise((resolve) => (video.onseeked = resolve));
    await video.play();
  });
  const captures = new Set<string>();
  for (let run = 0; run < 10; run++) captures.add((await captureReference(page, {}, { rootDir: '.' })).toString('base64'));

  expect(captures.size).toBe(1);
  await expect(page.locator('#fade')).toHaveCSS('opacity', '1');
  expect(
    await page.evaluate(
      '[film.paused, document.getAnimations().map((one) => one.playState + one.playbackRate), host.shadowRoot.activeElement.localName]',
    ),
  ).toEqual([false, ['running1', 'running1'], 'input']);
});

test('an app that renders late is waited for', async ({ bench }) => {
  const late = site('<script>setTimeout(() => document.body.append("Loaded at last"), 1200)</script>');

  expect(summaries(await bench.check(await bench.open(late), await bench.shoot(site('Loaded at last'))))).toEqual([]);
});

test('a canvas that is drawn late passes, and one that never stops is named', async ({ bench }) => {
  const page = (script: string) =>
    site(
      `<canvas id="chart"></canvas><script>const draw = (x = 0) => { chart.width = 300; chart.getContext('2d').fillRect(x, 20, 80, 80) }; ${script}</script>`,
    );
  const design = await bench.shoot(page('draw()'));

  expect(summaries(await bench.check(await bench.open(page('setTimeout(draw, 500)')), design))).toEqual([]);
  const restless = await bench.open(page('setInterval(() => draw(10 + Math.random() * 200), 16)'));
  expect(await bench.check(restless, design, { timeout: 1000 })).toMatchObject({
    status: 'error',
    error: expect.stringContaining('#chart is unstable'),
  });
});

test.describe('a page is patched all the same', () => {
  const WRONG = CARD_CSS.replace('gap: 8px', 'gap: 16px');
  const FIXED = [{ file: 'site.css', suggested: '8px' }];

  test('under a strict content security policy', async ({ bench }) => {
    const page = await bench.open(
      site(CARD_HTML, WRONG, `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`),
    );
    expect((await bench.check(page, await bench.exportOf(card()))).patches).toMatchObject(FIXED);
  });

  test('with its clock paused', async ({ bench }) => {
    const page = await bench.open(site(CARD_HTML, WRONG));
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    expect((await bench.check(page, await bench.shoot(card(), { viewport: { width: 768, height: 500 } }))).patches).toMatchObject(
      FIXED,
    );
  });

  test('with its style sheet on another origin, behind a cookie', async ({ bench, serve }) => {
    const other = await serve({
      'site.css': (request, response) =>
        void response.writeHead(request.headers.cookie ? 200 : 403, { 'content-type': 'text/css' }).end(WRONG),
    });
    const files = site(CARD_HTML, WRONG);
    const cookies = [
      {
        name: 'pass',
        value: '1',
        domain: '127.0.0.1',
        path: '/',
        expires: -1,
        httpOnly: true,
        secure: false,
        sameSite: 'Lax' as const,
      },
    ];
    const page = await bench.open(
      { ...files, 'index.html': files['index.html'].replace('/site.css', `${other.url}/site.css`) },
      { storageState: { cookies, origins: [] } },
    );
    expect((await bench.check(page, await bench.shoot(card()))).patches).toMatchObject(FIXED);
  });
});

test('after trials the page is as it was found', async ({ bench }) => {
  const page = await bench.open(
    site(
      `${CARD_HTML}<input style="margin: 30px">${gapOf(400)}`,
      CARD_CSS.replace('gap: 8px', 'gap: 16px').replace('#111827', 'red'),
    ),
  );
  const design = await bench.shoot(site(`${CARD_HTML}<input style="margin: 40px">${gapOf(400)}`, CARD_CSS));
  await page.evaluate('document.querySelector("a").focus({ focusVisible: false }); scrollTo(0, 120)');
  const state = () =>
    page.evaluate(() => [
      document.documentElement.outerHTML,
      [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)),
      document.adoptedStyleSheets.length,
      scrollY,
      document.activeElement?.localName,
      Object.keys(window).length,
    ]);
  const before = await state();

  expect((await bench.check(page, design)).patches).toHaveLength(3);
  expect(await state()).toEqual(before);
});

test('waitForSelector, stylePath and fullPage shape the capture', async ({ bench }) => {
  const script =
    '<script>setTimeout(() => document.querySelector("p").after(Object.assign(document.createElement("h2"), { textContent: "Ready" })), 300)</script>';
  const page = await bench.open({
    ...site(`<p>Hello there</p><aside>Cookies</aside>${gapOf(900)}<p>Far below</p>${script}`),
    'hide.css': '\uFEFFaside { display: none }',
  });
  const design = await bench.shoot(site('<p>Hello there</p><h2>Ready</h2>'));

  expect(summaries(await bench.check(page, design, { waitForSelector: 'h2', stylePath: 'hide.css', fullPage: false }))).toEqual(
    [],
  );
  expect((await bench.check(page, design, { waitForSelector: 'h3', timeout: 200 })).error).toContain(
    '"h3" was not visible within 200 ms',
  );
});

test('a failed image is named as the cause of its region', async ({ bench }) => {
  const files = site('<h1>Holiday pictures</h1><img src="photo.png" width="240" height="160" alt="">');
  const result = await bench.check(
    await bench.open(files),
    await bench.shoot({ ...files, 'photo.png': await photo(1).png().toBuffer() }),
  );

  expect(result.regions.flatMap((region) => region.notes).join()).toMatch(/photo\.png failed to load/);
});

test.describe('an error, not a difference', () => {
  test('for an HTTP error page', async ({ bench }) => {
    const page = await bench.open(card());
    const design = await page.screenshot();
    await page.goto(`${page.url()}gone?token=secret`);
    expect((await bench.check(page, design)).error).toMatch(/gone\?token=… answered HTTP 404/);
  });

  for (const [word, interrupt] of [
    ['navigated', 'goto'],
    ['closed', 'close'],
    ['crashed', 'crash'],
  ]) {
    test(`for a page that has ${word} in mid-check`, async ({ bench }) => {
      const design = await bench.shoot(card());
      const page = await bench.open({ ...site('<img src="slow.png">'), 'slow.png': () => undefined });
      const checking = bench.check(page, design, { timeout: 20_000 });
      await page.waitForFunction('document.adoptedStyleSheets.length');
      await (interrupt === 'close' ? page.close() : page.goto(interrupt === 'goto' ? 'about:blank' : 'chrome://crash')).catch(
        () => undefined,
      );
      expect(await checking).toMatchObject({ status: 'error', error: expect.stringContaining(word) });
    });
  }
});
