// Times the matcher on a page, an element and an image, at a usual size and at the largest, and follows a worker's memory.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';

const checkout = path.join(import.meta.dirname, '..');
const node = (args, stdio) => execFileSync(process.execPath, args, { cwd: checkout, stdio, encoding: 'utf8' });

const script = `await import('@playwright/test'); const start = performance.now(); await import('playwright-design-match'); console.log(performance.now() - start)`;
const imports = Array.from({ length: 7 }, () => Number(node(['--input-type=module', '-e', script]))).sort((a, b) => a - b);
console.log(`importing the package after Playwright: ${Math.round(imports[3])} ms`);

// Each case gets a worker of its own, so that the peak of memory is its own.
const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
for (const name of ['usual', '30,000px', '20,000 elements', '5 MB of CSS', '200 checks']) {
  node([cli, 'test', '--config=bench/matcher', `--grep=${name}`], 'inherit');
}
