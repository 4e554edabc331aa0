// The reporter inside a real Playwright run whose tests attach ready-made outcomes, and then its page in a browser.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import sharp from 'sharp';
import { playwrightCli, root, run } from '../scripts/setup.mjs';

const RUNS = [
  { checks: 20, failing: 4 },
  { checks: 1000, failing: 200 },
];
const PAGE = { width: 1280, height: 4000 };

/** Text with bands of noise, which compress and decode like photographs. */
async function drawPage(browser, file) {
  const noise = { type: 'gaussian', mean: 128, sigma: 30 };
  const photo = await sharp({ create: { width: 400, height: 200, channels: 3, background: 'grey', noise } })
    .png()
    .toBuffer();
  const section = `<h2>Heading</h2><p>${'Words of a long page. '.repeat(80)}<p><img src="data:image/png;base64,${photo.toString('base64')}">`;
  const page = await browser.newPage({ viewport: PAGE });
  await page.setContent(section.repeat(4).replaceAll('<h2>', '<h2 style="margin-top:600px">'));
  await page.screenshot({ path: file });
  await page.close();
}

async function timePage(browser, file) {
  const page = await browser.newPage();
  const painted = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))));
  await page.goto(pathToFileURL(file).href, { waitUntil: 'domcontentloaded' });
  const usableMs = await painted();
  const clickedAt = await page.evaluate(() => (document.querySelector('a.row').click(), performance.now()));
  await page.waitForFunction(() => document.querySelector('.pane'));
  await page.evaluate(() => Promise.all([...document.querySelectorAll('.pane img')].map((image) => image.decode())));
  const openMs = (await painted()) - clickedAt;
  await page.close();
  return { usableMs, openMs };
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'design-match-bench-'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
try {
  await drawPage(browser, path.join(scratch, 'page.png'));
  const kilobytes = Math.round(fs.statSync(path.join(scratch, 'page.png')).size / 1000);
  console.log(
    `A failing check has 8 regions, 8 patches and four ${PAGE.width}×${PAGE.height} images of ${kilobytes} kB, all distinct.\n`,
  );
  console.log(
    '| Checks | Failing | Writing the report | Runner’s peak memory (before the reporter) | Page usable | Opening a check |',
  );
  console.log('| --- | --- | --- | --- | --- | --- |');
  for (const { checks, failing } of RUNS) {
    const folder = path.join(scratch, `report-${checks}`);
    const env = {
      ...process.env,
      BENCH: JSON.stringify({ scratch, checks, failing, size: PAGE }),
      DESIGN_MATCH_REPORT_DIR: folder,
    };
    const args = [playwrightCli, 'test', '-c', path.join(root, 'bench/reporter/playwright.config.ts')];
    run(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });

    const report = JSON.parse(fs.readFileSync(path.join(folder, 'report.json'), 'utf8'));
    const pictured = report.checks.filter((check) => check.artifacts.thumbnail).length;
    if (report.checks.length !== checks || pictured !== failing)
      throw new Error(`The report lacks some of the ${checks} checks.`);
    const { ms, megabytes, beforeMegabytes } = JSON.parse(fs.readFileSync(path.join(scratch, 'cost.json'), 'utf8'));
    const { usableMs, openMs } = await timePage(browser, path.join(folder, 'index.html'));
    const cells = [checks, failing, `${(ms / 1000).toFixed(2)} s`, `${megabytes} MB (${beforeMegabytes} MB)`];
    console.log(`| ${[...cells, `${Math.round(usableMs)} ms`, `${Math.round(openMs)} ms`].join(' | ')} |`);
  }
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
}
