import { PNG } from 'pngjs';
import type { Outcome } from '../../src/model/outcome.js';
import type { CheckResult, Edit, Patch, Region } from '../../src/model/report.js';

export const SHEET = ['.a {', '  color: red;', '  padding: 4px;', '}', '', '.b {', '  margin: 8px;', '}', ''].join('\n');

export function greyPng(level: number, width = 80, height = 60): Buffer {
  const png = new PNG({ width, height });
  png.data.fill(Buffer.from([level, level, level, 255]));
  return PNG.sync.write(png);
}

/** Replaces the first `oldText` in `source`. */
export function editOf(oldText: string, newText: string, source = SHEET, file = 'app.css'): Edit {
  const before = source.slice(0, source.indexOf(oldText)).split('\n');
  return { file, line: before.length, column: before[before.length - 1].length + 1, oldText, newText };
}

export function patchOf(edit: Edit, fields: Partial<Patch> = {}): Patch {
  return {
    file: edit.file,
    line: edit.line,
    column: edit.column,
    regionId: 1,
    property: 'color',
    current: edit.oldText,
    suggested: edit.newText,
    value: edit.newText,
    confidence: 'high',
    verified: { tried: `color: ${edit.newText}`, before: 200, after: 0 },
    reach: { selector: '.a', elements: 1 },
    notes: [],
    edits: [edit],
    ...fields,
  };
}

export function regionOf(fields: Partial<Region> = {}): Region {
  const box = { x: 10, y: 10, width: 20, height: 10 };
  return {
    id: 1,
    ...box,
    kind: 'colour',
    summary: '<p class="a"> has the wrong colour',
    severity: 'high',
    score: 0.8,
    pixelCount: 200,
    colourDelta: 0.3,
    designBox: box,
    elements: [{ ...box, selector: 'p.a' }],
    notes: [],
    source: { element: { tag: 'p', id: null, classes: ['a'], selector: 'p.a' }, rules: [], confidence: 'high' },
    ...fields,
  };
}

export function matchOutcome(result: Partial<CheckResult> = {}, fields: Partial<Outcome> = {}): Outcome {
  const size = { width: 80, height: 60 };
  return {
    result: {
      design: 'designs/home.png',
      status: 'match',
      similarity: null,
      diffRatio: null,
      ssim: null,
      capture: {
        url: 'http://localhost/',
        target: 'page',
        viewport: size,
        origin: { x: 0, y: 0 },
        size,
        designSize: size,
        scale: 1,
        level: 'exact',
        breakpoints: [],
        durationMs: 1,
      },
      regions: [],
      omittedRegions: 0,
      patches: [],
      fixedByPatches: false,
      health: [],
      trace: { status: 'ok', warnings: [] },
      ...result,
    },
    repoRoot: process.cwd(),
    sources: {},
    patchFootprints: [],
    ...fields,
  };
}

/** A failed check whose patches edit `SHEET`, unless `fields` gives other sources. */
export function diffOutcome(patches: Patch[] = [], result: Partial<CheckResult> = {}, fields: Partial<Outcome> = {}): Outcome {
  return matchOutcome(
    { status: 'diff', similarity: 0.9, diffRatio: 0.04, ssim: 0.9, regions: [regionOf()], patches, ...result },
    {
      images: { expected: greyPng(0), actual: greyPng(100), diff: greyPng(200), patched: greyPng(1) },
      sources: { 'app.css': SHEET },
      ...fields,
    },
  );
}
