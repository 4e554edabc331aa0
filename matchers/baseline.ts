import fs from 'node:fs';
import path from 'node:path';
import { expect, type Locator, type Page, type TestInfo } from '@playwright/test';
import writeFileAtomic from 'write-file-atomic';
import { explainFailure } from '../src/engine/failures.js';
import { captureReference, checkDesign } from '../src/engine/index.js';
import { bareOutcome } from '../src/engine/outcome.js';
import { DesignMatchError, messageOf } from '../src/model/errors.js';
import type { Size } from '../src/model/geometry.js';
import { isLocator, isPage, optionsSchema, parseInput, type DesignInput, type DesignOptions } from '../src/model/options.js';
import type { CheckContext, Outcome } from '../src/model/outcome.js';
import { atViewport } from '../src/responsive/at-viewport.js';

type Received = Page | Locator | Buffer;

interface Baseline {
  file: string;
  viewport?: Size;
}

const RESIZE_WAIT_MS = 5000;

/** Compares with a stored capture, which is written and updated as toHaveScreenshot's is. No outcome means nothing to compare. */
export async function checkBaseline(
  received: Received,
  name: DesignInput | undefined,
  given: DesignOptions,
  context: CheckContext,
  testInfo: TestInfo,
  isNot: boolean,
): Promise<Outcome[]> {
  if (testInfo.project.ignoreSnapshots) return [];
  const mode = isNot ? 'none' : testInfo.config.updateSnapshots;
  try {
    const options = parseInput(optionsSchema, given, 'option');
    const store = async ({ file, viewport }: Baseline): Promise<void> =>
      write(file, await capture(received, viewport, options, context));

    const kept: Baseline[] = [];
    for (const baseline of baselinesOf(name, options, context, testInfo)) {
      const isMissing = !fs.existsSync(baseline.file);
      if (mode === 'all' || (isMissing && mode !== 'none')) await store(baseline);
      else kept.push(baseline);
      if (failsOnFirstRun(testInfo) && !isNot) failWhereNew(baseline.file, isMissing, testInfo);
    }
    const absent = kept.find(({ file }) => !fs.existsSync(file));
    if (absent)
      throw new DesignMatchError(
        `There is no baseline at ${absent.file}. To write it, run with --update-snapshots${isNot ? ' and without .not' : ''}.`,
      );
    if (!kept.length) return [];
    if (mode !== 'changed') return await compare(received, kept, options, context);

    // A difference that is about to be accepted needs no patches.
    const outcomes = await compare(received, kept, { ...options, diagnosis: false }, context);
    for (const [at, baseline] of kept.entries()) if (outcomes.at(at)?.result.status !== 'match') await store(baseline);
    return outcomes.filter(({ result }) => result.status === 'match');
  } catch (error) {
    const design = typeof name === 'string' ? name : 'the baseline';
    return [bareOutcome(design, context.rootDir, { status: 'error', error: await explainFailure(error) })];
  }
}

function baselinesOf(name: unknown, { viewports }: DesignOptions, { rootDir }: CheckContext, testInfo: TestInfo): Baseline[] {
  const fileOf = (given: unknown, suffix = ''): string => {
    if (typeof given !== 'string' || /^$|\.(jpe?g|webp|svg)$|^https?:/i.test(given)) {
      throw new DesignMatchError('A baseline is stored as a PNG and takes a name, such as "home.png", in place of a design.');
    }
    const file = testInfo.snapshotPath(`${given.replace(/\.png$/i, '')}${suffix}.png`, { kind: 'screenshot' });
    if (!file.startsWith(path.join(rootDir, 'designs', path.sep))) return file;
    throw new DesignMatchError(`The baseline would be ${file}, where it could replace a design. Change snapshotPathTemplate.`);
  };
  if (!viewports) return [{ file: fileOf(name) }];
  return viewports.map(({ design, ...viewport }) => ({
    viewport,
    file: design === undefined ? fileOf(name, `-${viewport.width}x${viewport.height}`) : fileOf(design),
  }));
}

function compare(received: Received, baselines: Baseline[], options: DesignOptions, context: CheckContext): Promise<Outcome[]> {
  const viewports =
    options.viewports && baselines.flatMap(({ file, viewport }) => (viewport ? [{ ...viewport, design: file }] : []));
  const designContext = { ...options.designContext, scale: 1 };
  return checkDesign(received, baselines[0].file, { ...options, viewports, designContext }, context);
}

async function capture(
  received: Received,
  viewport: Size | undefined,
  options: DesignOptions,
  context: CheckContext,
): Promise<Buffer> {
  if (Buffer.isBuffer(received) && !viewport) return received;
  if (!isPage(received) && !isLocator(received)) {
    throw new DesignMatchError('A baseline is taken of a Page or a Locator or, without "viewports", of an image Buffer.');
  }
  const shoot = (): Promise<Buffer> => captureReference(received, options, context);
  if (!viewport) return shoot();
  return atViewport(isLocator(received) ? received.page() : received, viewport, options.timeout || RESIZE_WAIT_MS, shoot);
}

async function write(file: string, image: Buffer): Promise<void> {
  try {
    if (fs.existsSync(file) && fs.readFileSync(file).equals(image)) return;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, image);
  } catch (error) {
    throw new DesignMatchError(`Cannot write the baseline: ${messageOf(error)}. Check that its folder is writable.`);
  }
  console.log(`Wrote the baseline ${file}`);
}

/** Without a flag, a baseline is written but its test fails. Before Playwright 1.64 that mode was called `missing`. */
function failsOnFirstRun({ config }: TestInfo): boolean {
  return config.updateSnapshots === (/^1\.6[0-3]\./.test(config.version) ? 'missing' : 'default');
}

/**
 * Softly, so that one run writes all of a test's baselines. A retry would find the new file and pass, and CI would stay green
 * without ever having a baseline; so word is left in the first attempt's output folder.
 */
function failWhereNew(file: string, isMissing: boolean, { outputDir }: TestInfo): void {
  const note = path.join(outputDir.replace(/-retry\d+(?=(-repeat\d+)?$)/, ''), `${path.basename(file)}.new`);
  if (isMissing) {
    fs.mkdirSync(path.dirname(note), { recursive: true });
    fs.writeFileSync(note, '');
  }
  if (!fs.existsSync(note)) return;
  expect.soft('missing', `There was no baseline, so ${file} was written. Look at it, and commit it.`).toBe('present');
}
