// Runs the project's own copy of design-match. The plugin is active in every project, so where there is none the hook stays silent.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const project = process.env.CLAUDE_PROJECT_DIR ?? process.cwd();

function findCommand() {
  try {
    const manifest = createRequire(path.join(project, 'package.json')).resolve('playwright-design-match/package.json');
    return path.join(path.dirname(manifest), JSON.parse(fs.readFileSync(manifest, 'utf8')).bin['design-match']);
  } catch {
    return undefined;
  }
}

const command = findCommand();
if (command) {
  process.chdir(project);
  await import(pathToFileURL(command).href);
} else if (process.argv[2] !== 'hook') {
  process.stderr.write(`playwright-design-match is not installed in ${project}. Add it as a dev dependency there.\n`);
  process.exitCode = 2;
}
