// Serves folders on loopback, screenshots them and compares the pixels.
import { createReadStream, existsSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { chromium } from '@playwright/test';
import sharp from 'sharp';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.map': 'application/json',
};
const onPath = (name) =>
  process.env.PATH.split(path.delimiter)
    .map((dir) => path.join(dir, name))
    .find(existsSync);

/** Every tool is measured in a browser started this way. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM_PATH ?? onPath('chromium-headless-shell') ?? onPath('chromium'),
  args: ['--font-render-hinting=none', '--disable-lcd-text'],
};
export const launch = () => chromium.launch(launchOptions);

export async function serve(root) {
  const server = createServer((request, response) => {
    const file = path.join(root, path.normalize(decodeURIComponent(new URL(request.url, 'http://x').pathname)));
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
    createReadStream(file).pipe(response);
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  server.unref();
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

/** Opens `page` of the folder `root`, hands it to `use`, and closes everything. */
export async function visit(browser, root, { viewport, scale = 1, page: file = 'index.html' }, use) {
  const server = await serve(root);
  const page = await browser.newPage({
    viewport,
    deviceScaleFactor: scale,
    locale: 'en-US',
    timezoneId: 'UTC',
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  try {
    await page.route(
      (url) => url.origin !== server.origin,
      (route) => route.abort(),
    );
    await page.goto(`${server.origin}/${file}`);
    await page.evaluate(() => document.fonts.ready);
    return await use(page);
  } finally {
    await page.close();
    server.close();
  }
}

export async function decode(png) {
  const { data, info } = await sharp(png, { limitInputPixels: false }).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
export const shoot = (page, clip) => page.screenshot({ fullPage: true, animations: 'disabled', clip, timeout: 120_000 });

/** How many pixels differ by more than `tolerance` in some channel. Pixels that only one image has all count. */
export function wrongPixels(a, b, tolerance = 4) {
  const width = Math.min(a.width, b.width);
  const height = Math.min(a.height, b.height);
  let wrong = a.width * a.height + b.width * b.height - 2 * width * height;
  for (let y = 0; y < height; y++) {
    for (let x = 0, i = y * a.width * 3, j = y * b.width * 3; x < width; x++, i += 3, j += 3) {
      const delta = Math.max(
        Math.abs(a.data[i] - b.data[j]),
        Math.abs(a.data[i + 1] - b.data[j + 1]),
        Math.abs(a.data[i + 2] - b.data[j + 2]),
      );
      if (delta > tolerance) wrong++;
    }
  }
  return wrong;
}
