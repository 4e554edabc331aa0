import { setTimeout as delay } from 'node:timers/promises';
import { identical } from '../capture/images.js';
import type { Subject } from '../capture/subject.js';
import { likeness } from '../look/index.js';
import { misfitOf } from '../look/measure-ink.js';
import type { Look } from '../look/types.js';
import { DesignMatchError } from '../model/errors.js';
import { grow, overlaps, type Size } from '../model/geometry.js';
import type { DesignOptions } from '../model/options.js';
import { redactUrls } from '../model/redact.js';
import { measure } from '../pixels/metrics.js';
import { Comparison } from './comparison.js';
import type { Design } from './resolve-design.js';

/** How long a canvas, a video or a frame that differs is watched for a late picture. */
const WATCH_MS = 1000;
const POLL_MS = 100;
/** With less of the page than this found in the design, another export scale is tried. */
const RIGHT_SCALE_LIKENESS = 0.35;

export interface Observation {
  comparison: Comparison;
  look: Look;
  unhinted: boolean;
}

/**
 * The fairest look at a subject. A first look that passes ends it; only one that fails pays for another export scale, for
 * unhinted text, for content that waits to be scrolled to, and for making sure that the page stands still.
 */
export async function observe(
  subject: Subject,
  design: Design,
  options: DesignOptions,
  fixed: Size | undefined,
  until: number,
): Promise<Observation> {
  const viewport = fixed ?? subject.page.viewportSize() ?? subject.facts.viewport;
  let best: Observation | undefined;
  let bestLikeness = -Infinity;
  let latest: Comparison | undefined;
  for (const scale of Comparison.scales(subject, design, viewport, !!fixed).slice(0, 3)) {
    latest = new Comparison(subject, design, scale, options, viewport, !!fixed);
    await latest.frame();
    const look = await latest.look();
    const alike = look.findings.length ? (likeness(look) ?? 0) : Infinity;
    if (alike > bestLikeness + 0.15) [best, bestLikeness] = [{ comparison: latest, look, unhinted: false }, alike];
    if (alike >= RIGHT_SCALE_LIKENESS) break;
  }
  if (!best) throw new Error('There was no scale to try.');
  const { comparison } = best;
  if (comparison !== latest) {
    await comparison.frame();
    best.look = await comparison.look();
  }
  if (!best.look.findings.length) return best;

  if (best.look.limits.level !== 'exact' && (await subject.inPage.call('isHinted', best.look.pair.snapshot.fonts)))
    best = await withoutHinting(best);
  const belowTheFold = best.look.findings.some(({ rect }) => rect.y + rect.height > subject.facts.view.height);
  const restless = await subject.inPage.call('changed');
  if (belowTheFold && (await subject.inPage.call('reveal'))) best.look = await again(comparison);
  best.look = await atRest(comparison, best.look, restless, until);
  if (best.look.findings.length && subject.facts.loading.length) {
    throw new DesignMatchError(
      `The page never settled: ${redactUrls(subject.facts.loading[0]).slice(0, 200)} was still loading. Check the server, or raise \`timeout\`.`,
    );
  }
  return best;
}

async function again(comparison: Comparison): Promise<Look> {
  await comparison.subject.settle();
  return comparison.look();
}

/** A design tool does not fit glyphs to the pixel grid. A recompressed screenshot does, so the closer look wins. */
async function withoutHinting(hinted: Observation): Promise<Observation> {
  const { comparison } = hinted;
  await comparison.subject.inPage.call('unhint', true);
  const look = await again(comparison);
  const textMisfit = ({ pieces }: Look): number => misfitOf(pieces.filter((piece) => piece.kind === 'text'));
  if (textMisfit(look) <= textMisfit(hinted.look)) return { comparison, look, unhinted: true };
  await comparison.subject.inPage.call('unhint', false);
  return { ...hinted, look: await again(comparison) };
}

/** Looks again while the page is still changing where it differs. */
async function atRest(comparison: Comparison, first: Look, changed: boolean, until: number): Promise<Look> {
  const { subject } = comparison;
  let look = first;
  const live = (): boolean =>
    look.pair.snapshot.nodes.some(
      (node) => node.content === 'live' && look.findings.some((one) => one.type !== 'step' && overlaps(one.rect, node.visible)),
    );
  const watchUntil = Math.min(until, performance.now() + WATCH_MS);
  const mayYetPaint = (): boolean => performance.now() < (isEmpty(look) ? until : live() ? watchUntil : 0);
  let restless = changed;
  while (look.findings.length && (restless || mayYetPaint())) {
    await delay(POLL_MS);
    const previous = look;
    look = await again(comparison);
    const { bounds } = identical(previous.pair.page, look.pair.page)
      ? { bounds: null }
      : measure(previous.pair.page, look.pair.page, look.pair.ignored, 0.02).measures.metrics;
    restless = !!bounds;
    if (!bounds || !look.findings.length || performance.now() < until) continue;
    const culprit = look.pair.snapshot.nodes.findLast((node) => !node.approximate && overlaps(grow(node.visible, 1), bounds));
    const [selector] = culprit ? await subject.inPage.call('selectors', [culprit.id]) : ['the page'];
    throw new DesignMatchError(
      `The page never settled: ${selector} is unstable and keeps changing. Pause it, or leave it out with \`mask\`.`,
    );
  }
  return look;
}

/** An app that has not rendered yet paints nothing but its backdrop. */
function isEmpty({ pieces, boxes, nodes, pair }: Look): boolean {
  return (
    !pieces.length &&
    [...boxes.keys()].every((id) => (nodes.get(id)?.rect.width ?? 0) >= pair.page.width && !nodes.get(id)?.rect.y) &&
    pair.snapshot.nodes[0].name.startsWith('html')
  );
}
