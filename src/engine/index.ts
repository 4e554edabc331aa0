import fs from 'node:fs';
import path from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { encodePng } from '../capture/images.js';
import { Subject } from '../capture/subject.js';
import { DesignMatchError } from '../model/errors.js';
import type { Size } from '../model/geometry.js';
import {
  designInput,
  isLocator,
  isPage,
  optionsSchema,
  parseInput,
  type DesignInput,
  type DesignOptions,
} from '../model/options.js';
import type { CheckContext, Outcome } from '../model/outcome.js';
import { checkImages } from './check-images.js';
import { checkPage, type PageCheck } from './check-page.js';
import { crossCheck } from './cross-check.js';
import { explainFailure, guarded } from './failures.js';
import type { Job } from './job.js';
import { bareOutcome } from './outcome.js';
import { designName, resolveDesign, type Design } from './resolve-design.js';

export { describePatch, describeResult } from './message.js';

const DEFAULT_TIMEOUT_MS = 5000;
/** What `timeout: 0` stands for, where no test sets an end. */
const LONGEST_WAIT_MS = 600_000;
/** Beyond its waits and its diagnosis, a check that takes this long has hung. */
const HANG_MS = 60_000;

const timeLeft = ({ deadline = Infinity }: CheckContext): number => Math.max(1, deadline - Date.now());

function timeoutOf({ timeout = DEFAULT_TIMEOUT_MS }: DesignOptions, context: CheckContext): number {
  return Math.min(timeout || LONGEST_WAIT_MS, timeLeft(context) * 0.8);
}

/** Compares a page, an element or an image with a design: one outcome per viewport. Problems come back as `error` results. */
export async function checkDesign(
  received: Page | Locator | Buffer,
  design: DesignInput | undefined,
  given: DesignOptions,
  context: CheckContext,
): Promise<Outcome[]> {
  const started = performance.now();
  try {
    const options = parseInput(optionsSchema, given, 'option');
    const repoRoot = path.resolve(context.rootDir, options.repoRoot ?? '.');
    if (options.repoRoot && !fs.existsSync(repoRoot))
      throw new DesignMatchError(`The repoRoot ${options.repoRoot} does not exist. Give the folder that holds the sources.`);
    const plans = (options.viewports ?? [undefined]).map((viewport) => {
      const input = parseInput(designInput, viewport?.design ?? design, 'design');
      const size = viewport && { width: viewport.width, height: viewport.height };
      const job: Job = {
        name: designName(input, context),
        options,
        context,
        repoRoot,
        timeoutMs: timeoutOf(options, context),
        viewport: size,
      };
      return {
        job,
        load: (): Promise<Design> =>
          resolveDesign(input, options, context, job.timeoutMs, (live) =>
            captureAt(live, { ...options, mask: undefined }, context, size),
          ),
      };
    });
    const outcomes = await run(received, plans);
    for (const { result } of outcomes)
      if (result.capture) result.capture.durationMs = Math.round((performance.now() - started) / outcomes.length);
    return outcomes;
  } catch (error) {
    const name = designName(designInput.safeParse(design).data, context);
    return [bareOutcome(name, context.rootDir, { status: 'error', error: await explainFailure(error) })];
  }
}

async function run(received: Page | Locator | Buffer, plans: { job: Job; load(): Promise<Design> }[]): Promise<Outcome[]> {
  const [{ job: first }] = plans;
  const { options, context, timeoutMs } = first;
  if (Buffer.isBuffer(received)) {
    const misplaced = (['viewports', 'mask'] as const).find((key) => options[key]);
    if (misplaced)
      throw new DesignMatchError(
        `The option "${misplaced}" needs a page, but an image was received. Remove it, or use ignoreRegions.`,
      );
    return [await checkImages(received, await plans[0].load(), first)];
  }
  if (!isPage(received) && !isLocator(received))
    throw new DesignMatchError(`toMatchDesign takes a Page, a Locator or an image Buffer, but received ${typeof received}.`);
  // The first design loads while the page settles, and is decoded too where its scale is plain.
  const loading = plans[0].load();
  const viewport = isPage(received) ? (first.viewport ?? received.viewportSize()) : null;
  loading
    .then(async (design) => {
      const scale = design.scale ?? (design.width === viewport?.width && 1);
      if (scale) await design.pixels(scale);
    })
    .catch(() => undefined);
  const limitMs = Math.min(timeLeft(context), plans.length * (timeoutMs * 3 + Number(options.diagnosis ?? 0) + HANG_MS));
  const work = Subject.use(received, options, context.rootDir, timeoutMs, async (subject) => {
    const checks: PageCheck[] = [];
    for (const [at, plan] of plans.entries()) {
      const design = await (at ? plan.load() : loading);
      if (at) await subject.inPage.call('unhint', false);
      if (plan.job.viewport) await subject.resize(plan.job.viewport);
      checks.push(await checkPage(subject, isLocator(received) ? String(received) : 'page', design, plan.job));
    }
    await crossCheck(subject, checks);
    return checks.map((check) => check.outcome);
  });
  return guarded(isLocator(received) ? received.page() : received, limitMs, work);
}

function captureAt(target: Page | Locator, options: DesignOptions, context: CheckContext, viewport?: Size): Promise<Buffer> {
  return Subject.use(target, options, context.rootDir, timeoutOf(options, context), async (subject) => {
    if (viewport) await subject.resize(viewport);
    if (await subject.inPage.call('reveal')) await subject.settle();
    const { png, raster } = await subject.shoot();
    return png ?? encodePng(raster);
  });
}

/** The settled page or element as a PNG with one pixel per CSS px, to be stored as a later check's design. */
export function captureReference(target: Page | Locator, options: DesignOptions, context: CheckContext): Promise<Buffer> {
  return captureAt(target, parseInput(optionsSchema, options, 'option'), context);
}
