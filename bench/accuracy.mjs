// Seeds mistakes into third-party sites, applies our patches to their sources, builds them again and compares the pixels.
// Then it times the same cases with toHaveScreenshot. With BENCH_SEED set, it rolls new mistakes instead of the stored ones.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const checkout = path.join(import.meta.dirname, '..');
// The sites have packages of their own, which are installed outside the checkout.
const home = path.join(os.tmpdir(), 'design-match-accuracy');
const inHome = (file) => path.join(home, file);
fs.cpSync(path.join(import.meta.dirname, 'accuracy'), home, { recursive: true });
fs.renameSync(inHome('packages.json'), inHome('package.json'));
execFileSync('npm', ['install', '--ignore-scripts', '--legacy-peer-deps', '--loglevel=error'], { cwd: home, stdio: 'inherit' });

const cli = (args, stdout = 'inherit') =>
  execFileSync(process.execPath, [inHome('cli.mjs'), ...args], { cwd: checkout, stdio: ['ignore', stdout, 'inherit'] });
if (process.env.BENCH_SEED) fs.writeFileSync(inHome('cases.json'), cli(['roll', '--seed', process.env.BENCH_SEED], 'pipe'));

function score(args, stdout) {
  cli(['score', ...args, '--json', inHome('rows.json')], stdout);
  return JSON.parse(fs.readFileSync(inHome('rows.json'), 'utf8'));
}

const ours = score([]);
const theirs = score(['--tool', 'screenshot', '--flavours', 'browser'], 'ignore');
const meanMs = (rows, ids, flavour) => {
  const times = rows.filter((row) => ids.includes(row.id) && row.flavour === flavour).map((row) => row.ms);
  return Math.round(Math.exp(times.reduce((sum, ms) => sum + Math.log(ms), 0) / times.length));
};
const clean = theirs.filter((row) => row.kind === 'clean').map((row) => row.id);
const failing = theirs.filter((row) => row.noticed).map((row) => row.id);
const versus = (ms, reference) => ({ ms, reference, ratio: Number((ms / reference).toFixed(2)) });
console.table({
  'pass, against toHaveScreenshot': versus(meanMs(ours, clean, 'browser'), meanMs(theirs, clean, 'browser')),
  'failure with patches, against toHaveScreenshot failing': versus(
    meanMs(ours, failing, 'browser'),
    meanMs(theirs, failing, 'browser'),
  ),
  'pass against an export, against our own pass': versus(meanMs(ours, clean, 'export'), meanMs(ours, clean, 'browser')),
});
