import fs from 'node:fs';
import path from 'node:path';
import { test } from '@playwright/test';
import { attachOutcome } from '../../matchers/attach.js';
import { diffOutcome, editOf, matchOutcome, patchOf, regionOf } from '../../tests/support/outcomes.js';

const REGIONS = 8;
const { scratch, checks, failing, size } = JSON.parse(process.env.BENCH ?? '');
const png = fs.readFileSync(path.join(scratch, 'page.png'));
const sheet = Array.from({ length: 2000 }, (_, rule) => `.rule-${rule} {\n  margin: ${rule}px;\n  color: red;\n}\n`).join('\n');
const capture = { ...matchOutcome().result.capture!, size, designSize: size };
const footprint = (from: number, length: number) => ({
  paths: Array.from({ length }, (_, at) => from + at),
  minWidth: 0,
  maxWidth: 9999,
});

function failure(number: number) {
  // Decoders ignore what follows the last chunk; it keeps the report from storing equal images once.
  const image = (name: string) => Buffer.concat([png, Buffer.from(`${name}${number}`)]);
  const rules = Array.from({ length: REGIONS }, (_, index) => (number * REGIONS + index) % 2000);
  const regions = rules.map((rule, index) => {
    const box = { x: 40, y: (rule * 397) % (size.height - 100), width: 300, height: 100 };
    return regionOf({ id: index + 1, ...box, designBox: box });
  });
  const patches = rules.map((rule, index) =>
    patchOf(editOf(` ${rule}px`, ' 1rem', sheet), { regionId: index + 1, property: 'margin' }),
  );
  const images = { expected: image('expected'), actual: image('actual'), diff: image('diff'), patched: image('patched') };
  const patchFootprints = rules.map((rule) => footprint(rule * 5, 5));
  return diffOutcome(patches, { capture, regions }, { images, sources: { 'app.css': sheet }, patchFootprints });
}

// The tests all pass, since a failure would restart the worker and only lengthen the wait.
for (let number = 0; number < checks; number++) {
  test(`page ${number}`, () =>
    attachOutcome(
      test.info(),
      number < failing ? failure(number) : matchOutcome({ capture }, { footprint: footprint(number, 500) }),
    ));
}
