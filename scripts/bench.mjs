// `npm run bench` runs every bench/*.mjs, one at a time; `npm run bench -- reporter` runs those named.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fail, root, run, setUp } from './setup.mjs';

const known = fs.readdirSync(path.join(root, 'bench')).flatMap((file) => file.match(/^.+(?=\.mjs$)/) ?? []);
const named = process.argv.slice(2).map((name) => path.basename(name, '.mjs'));
const unknown = named.find((name) => !known.includes(name));
if (unknown) fail(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);

await setUp();
console.log(`${os.availableParallelism()} × ${os.cpus()[0].model}, Node ${process.version}`);
for (const name of named.length ? named : known) {
  console.log(`\n## ${name}\n`);
  if (run(process.execPath, [`bench/${name}.mjs`])) process.exitCode = 1;
}
