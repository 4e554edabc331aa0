// Takes a fresh clone to where it can run. It imports only Node's own modules until the dependencies are installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');
export const playwrightCli = path.join(root, 'node_modules/@playwright/test/cli.js');

/** Runs a program on this terminal, and gives its exit code. */
export function run(command, args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = command === 'npm' && process.platform === 'win32';
  return spawnSync(command, args, { cwd: root, stdio: 'inherit', shell, ...options }).status ?? 1;
}

/** Installs the dependencies, builds, and sets CHROMIUM_PATH unless Playwright's own browser is the one to use. */
export async function setUp() {
  const modified = (file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
    console.log('Installing dependencies');
    const flags = ['--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
    if (run('npm', ['install', ...flags])) fail('npm could not install the dependencies; its reason is above.');
  }
  if (run(process.execPath, ['scripts/build.mjs'])) fail('The build failed; its reason is above.');
  const executablePath = await provideBrowser();
  if (executablePath) process.env.CHROMIUM_PATH = executablePath;
}

async function provideBrowser() {
  const { importSource } = await import('./import-source.mjs');
  const { findBrowser } = await importSource('src/session/find-browser.ts');
  const { chromium } = await import('@playwright/test');
  const installers = [downloadBrowser, installDebianBrowser];
  for (;;) {
    const executablePath = await findBrowser();
    try {
      await (await chromium.launch({ executablePath })).close();
      return executablePath;
    } catch (error) {
      const install = process.env.CHROMIUM_PATH ? undefined : installers.shift();
      if (!install) fail(`No browser starts. Install Chromium, and set CHROMIUM_PATH to it.\n${error.message}`);
      install();
    }
  }
}

function downloadBrowser() {
  console.log("Downloading Playwright's Chromium");
  if (run(process.execPath, [playwrightCli, 'install', '--only-shell', 'chromium'])) return;
  if (process.platform === 'linux') run(process.execPath, [playwrightCli, 'install-deps', 'chromium']);
}

function installDebianBrowser() {
  if (!fs.existsSync('/etc/debian_version')) return;
  console.log("Installing Debian's chromium-headless-shell");
  const aptGet = (...args) => (process.getuid() === 0 ? run('apt-get', args) : run('sudo', ['apt-get', ...args]));
  aptGet('update', '-qq');
  aptGet('install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell', 'fonts-liberation');
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
