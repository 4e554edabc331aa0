import { encodePng } from '../capture/images.js';
import { likeness, unrelated } from '../look/index.js';
import type { Finding, Look } from '../look/types.js';
import { area, shift, snap, whole } from '../model/geometry.js';
import type { DesignOptions } from '../model/options.js';
import type { CheckImages } from '../model/outcome.js';
import { exceeds, measure, type Measures } from '../pixels/metrics.js';
import { crop } from '../pixels/raster.js';
import type { Cause } from './regions.js';
import { NO_SOURCE } from './regions.js';

const DEFAULT_THRESHOLD = 0.1;

/** The findings that the user's thresholds let stand. */
export function standing(look: Look, { threshold, textRegionThreshold }: DesignOptions): Finding[] {
  return look.findings.filter((finding) => {
    const ofText = 'piece' in finding && finding.piece?.kind === 'text';
    const limit = ofText ? (textRegionThreshold ?? threshold) : threshold;
    if (limit === undefined || (finding.type === 'step' && finding.after.gauge.kind === 'extent')) return true;
    const { page, design } = look.pair;
    return exceeds(crop(page, snap(finding.rect)), crop(design, shift(snap(finding.rect), finding.offset)), limit);
  });
}

interface Measured {
  measures: Measures;
  /** Encoded at once, on another thread, so that its pixels need not be kept. */
  diff: Promise<Buffer>;
}

export interface Verdict {
  passes: boolean;
  findings: Finding[];
  /** Stands for all findings, unless a patch shows that the page is the design's after all, set in the wrong font. */
  unrelated?: Finding;
  /** Where a failure, a gate or the caller needed them. */
  measured?: Measured;
  /** A gate that fails although nothing was found. */
  gateCause?: Cause;
  warnings: string[];
}

export function verdictOf(look: Look, options: DesignOptions, details: boolean): Verdict {
  const { pair } = look;
  const { maxDiffPixels, maxDiffPixelRatio, minSsim } = options;
  let findings = standing(look, options);
  const dropped = look.findings.length - findings.length;
  const warnings = dropped ? [`${dropped} difference${dropped === 1 ? ' was' : 's were'} below the threshold and left out.`] : [];
  if (!findings.length && minSsim === undefined && !details) return { passes: true, findings, warnings };

  const { measures, diff } = measure(pair.page, pair.design, pair.ignored, options.threshold ?? DEFAULT_THRESHOLD);
  const measured = { measures, diff: encodePng(diff) };
  measured.diff.catch(() => undefined);
  const { ssim, diffRatio, metrics } = measured.measures;
  const gated = maxDiffPixels !== undefined || maxDiffPixelRatio !== undefined;
  if (
    findings.length &&
    gated &&
    metrics.diffPixels <= (maxDiffPixels ?? Infinity) &&
    (diffRatio ?? 0) <= (maxDiffPixelRatio ?? 1)
  ) {
    warnings.push(`${metrics.diffPixels} pixels differ, which maxDiffPixels or maxDiffPixelRatio allows.`);
    findings = [];
  }
  const alien = findings.length && isUnrelated(look, measured.measures) ? unrelated(pair, pair.snapshot.nodes[0].id) : undefined;
  if (findings.length || (ssim ?? 1) >= (minSsim ?? 0))
    return { passes: !findings.length, findings, unrelated: alien, measured, warnings };
  const rect = metrics.bounds ?? whole(pair.page);
  const summary = `The structural similarity is ${ssim}; minSsim asks for ${minSsim}`;
  return {
    passes: false,
    findings,
    measured,
    warnings,
    gateCause: { kind: 'image', summary, rect, designRect: rect, offPx: 0, elements: [], notes: [], source: NO_SOURCE },
  };
}

/** Little text is found, and the boxes do not make up for it. A page in the wrong font still has its boxes. */
function isUnrelated(look: Look, { metrics }: Measures): boolean {
  const boxed = [...look.boxes.values()].filter((sides) => sides.filter((side) => side !== undefined).length >= 3);
  const placed =
    look.pieces.filter((piece) => piece.found !== 'no' && piece.kind !== 'box').length / Math.max(1, look.pieces.length);
  const differing = metrics.diffPixels / area(look.pair.page);
  if (look.pieces.length < 3) return differing > 0.6 && look.findings.length > 3;
  return (
    (likeness(look) ?? 1) < 0.12 &&
    placed < 0.3 &&
    boxed.length < Math.max(2, look.boxes.size * 0.4) &&
    (look.pieces.length >= 8 || differing > 0.3)
  );
}

/** The images of a check. Files that exist already are not encoded again. */
export async function imagesOf({ pair }: Look, { diff }: Measured, files: Partial<CheckImages>): Promise<CheckImages> {
  const [expected, actual, drawn] = await Promise.all([
    files.expected ?? encodePng(pair.design),
    files.actual ?? encodePng(pair.page),
    diff,
  ]);
  return { expected, actual, diff: drawn };
}
