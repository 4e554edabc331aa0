// Builds dist/: the Node entry points, the browser bundles, the report's JSON Schema and the type declarations.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { build } from 'esbuild';
import { importSource } from './import-source.mjs';

const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const browser = { bundle: true, format: 'iife', target: 'es2024', minify: true };

/** The notices that must travel with the packages inside a bundle. */
function licences(packages) {
  return packages.map((name) => `/*! ${name}\n${fs.readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}*/`).join('\n');
}

async function writeJsonSchema() {
  const { reportSchema } = await importSource('src/report/schema.ts');
  // The input form allows unknown keys, so that a later version may add fields.
  const schema = reportSchema.toJSONSchema({ io: 'input', target: 'draft-07' });
  fs.writeFileSync('dist/report.schema.json', `${JSON.stringify(schema, null, 2)}\n`);
}

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist');
await Promise.all([
  build({
    entryPoints: ['matchers/index.ts', 'reporter/index.ts', 'src/cli/index.ts', 'src/runs/run-reporter.ts'],
    outdir: 'dist',
    outbase: '.',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node26',
    define: { PACKAGE_VERSION: JSON.stringify(version) },
  }),
  build({ ...browser, entryPoints: ['src/in-page/index.ts'], outfile: 'dist/in-page.js', globalName: 'inPage' }),
  build({
    ...browser,
    entryPoints: ['reporter/ui/index.tsx'],
    outfile: 'dist/report-ui.js',
    footer: { js: licences(['preact', 'diff']) },
  }),
  build({ ...browser, entryPoints: ['reporter/ui/styles.css'], outfile: 'dist/report-ui.css' }),
  writeJsonSchema(),
]);
fs.chmodSync('dist/src/cli/index.js', 0o755);

if (!process.argv.includes('--no-types')) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], { stdio: 'inherit' });
}
