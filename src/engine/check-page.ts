import { setImmediate } from 'node:timers/promises';
import { encodePng } from '../capture/images.js';
import type { Subject } from '../capture/subject.js';
import { readHealth } from '../health/index.js';
import { lazy } from '../model/memo.js';
import type { Outcome } from '../model/outcome.js';
import { redactUrls } from '../model/redact.js';
import type { Fix } from '../trial/kept.js';
import { isStandIn } from '../trial/workbench.js';
import { diagnose } from './diagnose.js';
import { explain } from './explain.js';
import type { Job } from './job.js';
import { observe, type Observation } from './observe.js';
import { judgedOutcome } from './outcome.js';
import { blameRequests, withBrokenFonts, withScroller } from './page-causes.js';
import { regionsOf } from './regions.js';
import type { Design } from './resolve-design.js';
import { imagesOf, verdictOf } from './verdict.js';
import { steadyWidths } from './widths.js';

export interface PageCheck {
  outcome: Outcome;
  observed: Observation;
  fixes: Fix[];
}

/** Capture, locate and judge; then, for a page that differs, propose, try and trace. */
export async function checkPage(subject: Subject, target: string, design: Design, job: Job): Promise<PageCheck> {
  const { options, context } = job;
  const { inPage, page } = subject;
  // Asked for now, the footprint of a pass is ready by the time that the pixels are.
  const footprint = inPage.call('pathHashes');
  footprint.catch(() => undefined);
  const observed = await observe(subject, design, options, job.viewport, performance.now() + job.timeoutMs);
  const { comparison, look } = observed;
  const { facts, origin } = subject;
  const viewport = page.viewportSize() ?? facts.viewport;
  const surroundings = lazy(() =>
    Promise.all([readHealth(page, { accessibility: !!options.accessibility }), inPage.call('breakpoints')]),
  );
  if (look.findings.length) {
    // Once the questions are on their way, the browser answers them while the pixels are counted here.
    surroundings().catch(() => undefined);
    await setImmediate();
  }
  const verdict = verdictOf(look, options, !!context.details);
  const browser = page.context().browser()?.browserType().name();
  const outcome = judgedOutcome(job, design, look, verdict, {
    url: redactUrls(facts.url),
    title: facts.title,
    browser,
    target,
    viewport,
    origin,
    scale: comparison.scale,
  });
  const { result } = outcome;
  if (verdict.passes) outcome.footprint = { paths: await footprint, minWidth: viewport.width, maxWidth: viewport.width };
  if (!verdict.measured || (verdict.passes && !context.details)) return { outcome, observed, fixes: [] };

  // The images are encoded on other threads while the trials run.
  const images = imagesOf(look, verdict.measured, {
    actual: comparison.fileOf(look),
    expected: comparison.asFiled ? design.bytes : undefined,
  });
  images.catch(() => undefined);
  const [health, breakpoints] = await surroundings();
  result.health = health;
  if (result.capture) result.capture.breakpoints = breakpoints;
  const { warnings } = result.trace;
  const warn = (message: string): void => void (warnings.includes(message) || warnings.push(message));
  const coarse = (look.limits.level === 'export' || browser !== 'chromium') && !(await subject.zooms());
  if (!verdict.passes && coarse)
    warn('In Firefox, WebKit and mobile contexts, the second, finer capture of text that is in doubt is skipped.');
  const { bench, repair, findings } = await diagnose(subject, observed, verdict, job, warn);
  outcome.images = {
    ...(await images),
    patched: !repair.fixes.every(isStandIn)
      ? (comparison.fileOf(repair.final) ?? (await encodePng(repair.final.pair.page)))
      : undefined,
  };
  if (verdict.passes) return { outcome, observed, fixes: [] };

  let causes = verdict.gateCause
    ? [verdict.gateCause]
    : await explain({ start: look, repair, findings, options, inPage, bench, breakpoints });
  causes = await withScroller(withBrokenFonts(causes, look, facts.brokenFonts), look, inPage);
  await blameRequests(causes, health, inPage, look);
  const { paths, ...found } = regionsOf(causes, look, origin, viewport, { ...options, designContext: design.context });
  if (found.omittedRegions) warn(`${found.omittedRegions} more regions were found than the 50 that are reported.`);
  Object.assign(result, found, { fixedByPatches: found.patches.length > 0 && !findings.length && !repair.fixes.some(isStandIn) });
  result.trace.status = !bench ? 'skipped' : warnings.length ? 'partial' : 'ok';
  outcome.patchFootprints = paths.map((list) => ({ paths: list, ...steadyWidths(breakpoints, viewport.width) }));
  for (const { file } of found.patches.flatMap((patch) => patch.edits)) outcome.sources[file] ??= bench?.project.read(file) ?? '';
  return { outcome, observed, fixes: repair.fixes };
}
