import type { Look } from '../look/types.js';
import type { Outcome } from '../model/outcome.js';
import type { CaptureInfo, CheckResult } from '../model/report.js';
import type { Job } from './job.js';
import type { Design } from './resolve-design.js';
import type { Verdict } from './verdict.js';

/** An outcome with nothing found. */
export function bareOutcome(
  design: string,
  repoRoot: string,
  result: Partial<CheckResult> & Pick<CheckResult, 'status'>,
): Outcome {
  const nothing = {
    similarity: null,
    diffRatio: null,
    ssim: null,
    capture: null,
    regions: [],
    omittedRegions: 0,
    patches: [],
    fixedByPatches: false,
    health: [],
  };
  return {
    repoRoot,
    sources: {},
    patchFootprints: [],
    result: { design, ...nothing, trace: { status: 'skipped', warnings: [] }, ...result },
  };
}

export function judgedOutcome(
  { name, repoRoot }: Job,
  design: Design,
  look: Look,
  verdict: Verdict,
  capture: Omit<CaptureInfo, 'size' | 'designSize' | 'level' | 'breakpoints' | 'durationMs'>,
): Outcome {
  const { page, design: pixels } = look.pair;
  const sizes = { size: { width: page.width, height: page.height }, designSize: { width: pixels.width, height: pixels.height } };
  return bareOutcome(name, repoRoot, {
    status: verdict.passes ? 'match' : 'diff',
    ...(look.identical && { similarity: 1, diffRatio: 0, ssim: 1 }),
    ...verdict.measured?.measures,
    capture: { ...capture, ...sizes, level: look.limits.level, breakpoints: [], durationMs: 0 },
    trace: { status: 'skipped', warnings: [...design.warnings, ...verdict.warnings] },
  });
}
