// The least that any check of the pixels must do: one capture by the quickest route, both decodings, and a comparison of bytes.
import path from 'node:path';
import { runJobs } from '../lib/playwright-run.mjs';
import { HOME } from '../lib/site.mjs';

const CHECK = `async () => {
  const decode = (image) => sharp(image).removeAlpha().raw().toBuffer();
  const design = decode(job.design);
  const cdp = await page.context().newCDPSession(page);
  const { cssContentSize: size } = await cdp.send('Page.getLayoutMetrics');
  const request = { optimizeForSpeed: true, captureBeyondViewport: size.height > job.viewport.height, clip: { ...size, scale: 1 } };
  // A page that has not drawn its first frame yet can refuse once.
  const capture = () => cdp.send('Page.captureScreenshot', request);
  const { data } = await capture().catch(capture);
  if (!(await decode(Buffer.from(data, 'base64'))).equals(await design)) throw new Error('The pixels differ.');
}`;

export default async function floor(jobs) {
  const runs = await runJobs(jobs, {
    packages: { '@playwright/test': path.join(HOME, 'node_modules/@playwright/test') },
    from: '@playwright/test',
    before: "const { default: sharp } = await import('sharp');",
    assertion: `(${CHECK})()`,
  });
  return Object.fromEntries(
    Object.entries(runs).map(([name, { ms, failure }]) => [name, { status: failure ? 'diff' : 'match', ms, edits: [] }]),
  );
}
