import { gap, grow, union, whole, intersect } from '../model/geometry.js';
import type { Axis } from '../model/live.js';
import { median } from '../pixels/raster.js';
import type { Limits } from './limits.js';
import type { Chains, FindingOf, Landmark, Look, Pair } from './types.js';

/** What one clear step in a chain adds to the mismatch. */
export const STEP_WEIGHT = 100;
/** Authors make up for a wrong line height with the margins around it, so it must be worth mending even though those then show. */
const PITCH_WEIGHT = 4;
/** A step at the very start puts the whole page out of place. */
const START_WEIGHT = 3;

/** How much a step between two neighbours counts, against an ordinary one. */
export function stepWeight(a: Landmark | undefined, b: Landmark): number {
  if (!a) return START_WEIGHT;
  return isPitch(a, b) ? PITCH_WEIGHT : 1;
}

/** Whether two landmarks are lines of one text, one below the other. */
export function isPitch(a: Landmark | undefined, b: Landmark): a is Landmark {
  return (
    a?.gauge.axis === 'y' && a.gauge.kind === 'word' && b.gauge.kind === 'word' && a.node === b.node && b.position > a.position
  );
}

/**
 * How far a chain is from the design, given each landmark's offset. It counts the steps between neighbours, each with a cap, so
 * that mending one mistake always shows, however much it had pushed along and whatever else is wrong.
 */
export function chainCost(chain: readonly Landmark[], offsets: ArrayLike<number>, { level }: Limits): number {
  const softness = level === 'exact' ? 0.25 : 1.5;
  const cost = (distance: number): number =>
    (distance * distance) / (distance * distance + softness) +
    (Math.abs(distance) > 1 ? 0.12 * Math.log2(Math.abs(distance)) : 0);
  let [steps, astray] = [0, 0];
  for (let at = 0; at < offsets.length; at++) {
    const step = offsets[at] - (at ? offsets[at - 1] : 0);
    if (step) steps += cost(step) * stepWeight(chain[at - 1], chain[at]);
    if (offsets[at]) astray += cost(offsets[at]);
  }
  return STEP_WEIGHT * (steps + (0.4 * astray) / Math.max(1, offsets.length));
}

export function layoutCost(chains: Chains, limits: Limits): number {
  return Object.values(chains).reduce(
    (sum, chain) =>
      sum +
      chainCost(
        chain,
        chain.map((mark) => mark.offset),
        limits,
      ),
    0,
  );
}

/** The places where a chain's offset changes by more than the limit. */
export function stepsOf({ page }: Pair, axis: Axis, chain: Landmark[], limits: Limits): FindingOf<'step'>[] {
  const steps: FindingOf<'step'>[] = [];
  let run: number[] = [];
  let level = 0;
  chain.forEach((after, at) => {
    if (Math.abs(after.offset - level) <= limits.position) {
      // Content that is in its place is held to its place, so that it cannot creep away in small steps.
      if (level !== 0 && run.length < 5) level = median((run = [...run, after.offset]));
      return;
    }
    // A page that only fills the viewport has the design's size whatever its content does.
    if (after.gauge.kind === 'extent' && !after.offset) return;
    const before: Landmark | undefined = chain[at - 1];
    const span =
      before && gap(before.rect, after.rect) < 400 && after.gauge.kind !== 'extent'
        ? union([before.rect, after.rect])
        : after.rect;
    const rect = intersect(grow(span, span.width < 8 ? 4 : 0, span.height < 8 ? 4 : 0), whole(page));
    steps.push({
      type: 'step',
      axis,
      before,
      after,
      step: after.offset - level,
      node: after.node,
      rect,
      offset: { x: 0, y: 0, [axis]: Math.round(level) },
      weight: 0,
    });
    level = Math.abs(after.offset) <= limits.position ? 0 : after.offset;
    run = [after.offset];
  });
  return steps;
}

export function stepsIn({ findings }: Pick<Look, 'findings'>): FindingOf<'step'>[] {
  return findings.filter((one) => one.type === 'step');
}
