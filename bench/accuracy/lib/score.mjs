// Judges a tool by what happens when its patches are applied to the source and the site is built again.
import fs from 'node:fs';
import path from 'node:path';
import { decode, serve, shoot, visit, wrongPixels } from './browser.mjs';
import { HOME, applyEdits, baseOf, build, clone, designOf } from './site.mjs';

const REPAIRED_BELOW = 10;
const TOKEN = /\$[a-z]|var\(--/;
const median = (numbers) => Math.round(numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0);
const share = (rows, key) => `${rows.filter((row) => row[key]).length}/${rows.length}`;

/** The faulty copy of a site, built once and kept. */
export function checkout(sites, one) {
  const root = path.join(HOME, 'cases', one.id);
  const stamp = JSON.stringify([one.edits, fs.statSync(designOf(one.site, 'retina')).mtimeMs]);
  if (fs.existsSync(`${root}.stamp`) && fs.readFileSync(`${root}.stamp`, 'utf8') === stamp) return root;
  applyEdits(clone(baseOf(one.site), root), one.edits);
  build(sites[one.site], root);
  fs.writeFileSync(`${root}.stamp`, stamp);
  return root;
}

async function judge(browser, site, job, answer) {
  const row = {
    id: job.id,
    kind: job.kind,
    flavour: job.flavour,
    status: answer.status,
    noticed: answer.status === 'diff',
    regions: answer.regions,
    patches: answer.edits.length,
    ms: answer.ms,
    note: answer.note,
  };
  row.sameLine =
    job.edits.length > 0 &&
    job.edits.every((fault) => answer.edits.some((edit) => path.normalize(edit.file) === fault.file && edit.line === fault.line));
  if (job.edits.length === 1) {
    const [{ oldText, newText }] = job.edits;
    row.few = row.noticed && row.regions <= 2;
    if (TOKEN.test(oldText) && !TOKEN.test(newText)) row.token = answer.edits.some((edit) => TOKEN.test(edit.newText));
  }
  if (answer.edits.length === 0) return row;
  const truth = await decode(designOf(job.site, 'browser'));
  const distance = async (root) => wrongPixels(truth, await decode(await visit(browser, root, site, shoot)));
  try {
    const patched = clone(job.root, path.join(HOME, 'trial'));
    applyEdits(patched, answer.edits);
    build(site, patched);
    const after = await distance(patched);
    row.repaired = row.noticed && after < REPAIRED_BELOW;
    row.bad = after >= REPAIRED_BELOW && after >= (await distance(job.root));
  } catch (error) {
    Object.assign(row, { bad: true, note: error.message.split('\n')[0] });
  }
  return row;
}

export async function score(browser, sites, cases, flavours, tool) {
  const server = await serve(path.join(HOME, 'cases'));
  const jobs = cases.flatMap((one) =>
    flavours(one).map((flavour) => ({
      ...one,
      flavour,
      name: `${one.id}.${flavour}`,
      root: checkout(sites, one),
      url: `${server.origin}/${one.id}/index.html`,
      design: designOf(one.site, flavour),
      viewport: sites[one.site].viewport,
    })),
  );
  const answers = await tool(jobs.map(({ name, root, url, design, viewport }) => ({ name, root, url, design, viewport })));
  server.close();
  const rows = [];
  for (const job of jobs)
    rows.push(await judge(browser, sites[job.site], job, answers[job.name] ?? { status: 'error', edits: [], note: 'no result' }));
  return rows;
}

export function summarise(rows, key) {
  return Object.fromEntries(
    [...new Set(rows.map((row) => row[key]))].map((value) => {
      const group = rows.filter((row) => row[key] === value);
      const clean = group.filter((row) => row.kind === 'clean').map((row) => ({ ...row, passes: row.status === 'match' }));
      const faults = group.filter((row) => row.kind !== 'clean');
      const styled = faults.filter((row) => row.kind !== 'word');
      return [
        value,
        {
          'clean passes': share(clean, 'passes'),
          noticed: share(faults, 'noticed'),
          repaired: share(styled, 'repaired'),
          'same line': share(styled, 'sameLine'),
          bad: share(
            group.filter((row) => row.patches),
            'bad',
          ),
          'token back': share(
            group.filter((row) => 'token' in row),
            'token',
          ),
          'two regions at most': share(
            group.filter((row) => 'few' in row),
            'few',
          ),
          regions: median(faults.filter((row) => row.noticed).map((row) => row.regions ?? 0)),
          'clean ms': median(clean.map((row) => row.ms ?? 0)),
          'fault ms': median(faults.map((row) => row.ms ?? 0)),
        },
      ];
    }),
  );
}
