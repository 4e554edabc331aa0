// Seeds mistakes into third-party sites, applies our patches to their sources, builds them again and compares the pixels.
// Then it times the same cases with toHaveScreenshot. With BENCH_SEED set, it rolls new mistakes instead of the stored ones.
// With BENCH_FLAVOURS, such as jpeg,retina, it scores every case against those designs and times nothing.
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

if (process.env.BENCH_FLAVOURS) score(['--flavours', process.env.BENCH_FLAVOURS]);
else compareTimes(score([]));

function compareTimes(ours) {
  const theirs = score(['--tool', 'screenshot', '--flavours', 'browser'], 'ignore');
  const failing = new Set(theirs.filter((row) => row.noticed).map((row) => row.id));
  const failures = (rows) => rows.filter((row) => failing.has(row.id) && row.flavour === 'browser');
  // Six passes are too few to time once, so the tools take turns at them, each run in a new worker.
  const passes = { 'product browser': [], 'product export': [], 'screenshot browser': [], 'floor browser': [] };
  for (let round = 0; round < 3; round++) {
    for (const [name, rows] of Object.entries(passes)) {
      const [tool, flavour] = name.split(' ');
      rows.push(...score(['--only', 'clean', '--tool', tool, '--flavours', flavour], 'ignore'));
    }
  }
  const meanMs = (rows) => Math.exp(rows.reduce((sum, row) => sum + Math.log(row.ms), 0) / rows.length);
  const versus = (...lists) => {
    const [ms, reference] = lists.map(meanMs);
    return { ms: Math.round(ms), reference: Math.round(reference), ratio: Number((ms / reference).toFixed(2)) };
  };
  console.table({
    'pass, against toHaveScreenshot': versus(passes['product browser'], passes['screenshot browser']),
    "the browser's floor, against toHaveScreenshot": versus(passes['floor browser'], passes['screenshot browser']),
    'failure with patches, against toHaveScreenshot failing': versus(failures(ours), failures(theirs)),
    'pass against an export, against our own pass': versus(passes['product export'], passes['product browser']),
  });
}
