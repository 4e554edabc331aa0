import type { Axis } from '../model/live.js';
import { LUMA } from '../pixels/colour.js';
import { dot, levels, minus, plus, rgbAt, type Raster, type Rgb } from '../pixels/raster.js';
import type { Pair } from './types.js';

const SAMPLES = 7;
const MIN_STEP_LEVELS = 3;
/** Compression may wipe out a step in brightness below this, and leaves a trace of any other. */
const FRAIL_STEP_LEVELS = 8;
const CLEAR_STEP_LEVELS = 24;
const GROUND_LEVELS = 6;
/** A border's two edges are not found further apart than this, unless one of them is another box's. */
const MAX_BORDER_CHANGE_PX = 16;

/** A straight boundary between two colours, across `axis` at `position`, from `start` to `end` along the other axis. */
export interface Edge {
  axis: Axis;
  position: number;
  start: number;
  end: number;
  /** The offsets that would leave the box's content inside it. */
  range: [number, number];
  /** Whether it curves, so that its smoothing makes steps of other colours on the pixels beside it. */
  curves?: boolean;
  /** Whether it is the middle of a circle's side. */
  round?: boolean;
}

/** The offsets of a side's outer edge, and of its inner one where it has a border. One that is not given is not looked for. */
export function findSide(
  pair: Pair,
  [outer, inner]: (Edge | undefined)[],
  across: number,
  priors: number[],
): (number | undefined)[] {
  const find = (edge: Edge | undefined, places: number[]): number | undefined =>
    edge && findEdge(pair, edge, across, [...new Set(places.map(Math.round))]);
  const agree = (a?: number, b?: number): boolean =>
    a === undefined || b === undefined || Math.abs(a - b) <= MAX_BORDER_CHANGE_PX;
  const outside = find(outer, priors);
  const inside = find(inner, [outside ?? priors[0], ...priors]);
  if (agree(outside, inside)) return [outside, inside];
  // A border may hardly differ from the shadow around it, and then resembles any faint line.
  if (!outer || !inner || inside === undefined || contrastOf(pair.page, inner) < 3 * contrastOf(pair.page, outer))
    return [outside];
  const again = find(outer, [inside]);
  return [agree(again, inside) ? again : undefined, inside];
}

function contrastOf(page: Raster, { axis, position, start, end }: Edge): number {
  const middle = Math.floor((start + end) / 2);
  return levels(minus(readAcross(page, axis, position, middle), readAcross(page, axis, position - 1, middle)));
}

function readAcross(raster: Raster, axis: Axis, at: number, along: number): Rgb {
  return axis === 'x' ? rgbAt(raster, at, along) : rgbAt(raster, along, at);
}

/** How far along its axis the design has an edge, given how far it lies across and where its neighbours are. With
 * `only`, just those places are tried, and must be at least that alike. */
function findEdge(pair: Pair, edge: Edge, across: number, priors: number[], only?: number): number | undefined {
  const { page, design, lossy } = pair;
  const { axis, position, start, end } = edge;
  const extent = (raster: Raster): number => (axis === 'x' ? raster.width : raster.height);
  if (position < 1 || position >= extent(page) || end <= start) return undefined;
  const read = (raster: Raster, at: number, along: number): Rgb => readAcross(raster, axis, at, along);
  // Compression blurs a faint circle's side by more than most mistakes move it.
  const least = lossy && edge.round ? CLEAR_STEP_LEVELS : MIN_STEP_LEVELS * (lossy ? 2 : 1);
  const samples = Array.from({ length: SAMPLES }, (_, k) => Math.floor(start + ((end - start) * (k + 0.5)) / SAMPLES))
    .map((along) => ({ along, before: read(page, position - 1, along), after: read(page, position, along) }))
    .map((sample) => ({ ...sample, step: minus(sample.after, sample.before) }))
    .filter(({ step }) => levels(step) >= least);
  if (samples.length < 5) return undefined;

  /** 1 for the same two colours, less for a step of the same kind, least for any step at all. */
  const likeness = (offset: number): number => {
    if (offset < edge.range[0] || offset > edge.range[1] || position + offset < 1 || position + offset >= extent(design))
      return 0;
    const scores: number[] = [];
    let none = 0;
    for (const { along, before, after, step } of samples) {
      const [first, second] = [
        read(design, position + offset - 1, along + across),
        read(design, position + offset, along + across),
      ];
      const found = minus(second, first);
      if (levels(found) < 2 && ++none > 2) return 0;
      const ratio = dot(found, step) / dot(step, step);
      const apart = (levels(minus(first, before)) + levels(minus(second, after))) / (12 + levels(step));
      // A photo under another tint, or a fill of another shade, still starts from the same ground.
      const sameGround = [minus(first, before), minus(second, after)].some((one) => Math.abs(dot(one, LUMA)) <= GROUND_LEVELS);
      scores.push(
        Math.max(
          !pair.exact && sameGround && ratio > 0.25 && levels(found) >= CLEAR_STEP_LEVELS / 2 ? 0.65 : 0,
          levels(found) >= MIN_STEP_LEVELS * (lossy ? 3 : 1) ? 0.3 : 0,
          ratio > 0.1 ? 0.1 + 0.5 * Math.min(ratio, 1 / ratio) + 0.4 * Math.exp(-apart) : 0,
        ),
      );
    }
    // Up to two samples may miss, where the design's box is shorter or something covers it.
    const score = scores.sort((a, b) => a - b)[2];
    return edge.curves && score < 0.7 ? 0 : score;
  };

  const sure = priors.find((prior) => likeness(prior) > (only ?? 0.9));
  if (only) return sure;
  if (sure !== undefined) {
    // In a row of like boxes, a later prior may point at the next box's side, beyond this one's own.
    const toward = Math.sign(sure - priors[0]);
    for (let offset = priors[0]; !pair.exact && Math.abs(sure - offset) > 3; offset += toward)
      if (likeness(offset) > 0.9) return offset;
    return sure;
  }
  // An edge that blur or compression has all but wiped out is not looked for elsewhere, where a crisper one would fit better.
  const sumAcross = (raster: Raster, at: number, along: number): Rgb =>
    [-2, -1, 0, 1].reduce<Rgb>((sum, by) => plus(sum, read(raster, at + by, along)), [0, 0, 0]);
  const hasTrace = (along: number, step: Rgb): boolean => {
    const lumas = [-3, -2, -1, 0, 1, 2].map((by) => dot(read(design, position + priors[0] + by, along + across), LUMA));
    const rise = Math.abs(dot(step, LUMA));
    return rise < FRAIL_STEP_LEVELS || Math.max(...lumas) - Math.min(...lumas) > rise / 4;
  };
  const blurred = samples.filter(
    ({ along, step }) =>
      hasTrace(along, step) &&
      levels(minus(sumAcross(design, position + priors[0], along + across), sumAcross(page, position, along))) <=
        (lossy ? 24 : 0) + levels(step) * 0.6,
  );
  if (!pair.exact && blurred.length >= samples.length - 2) return likeness(priors[0]) ? priors[0] : undefined;
  // Where the design's box is round, only the middle of its side is where the page has it.
  const middle = (start + end) / 2;
  if (end - start > 8 && end - start <= 200 && !likeness(priors[0])) {
    const round = findEdge(
      pair,
      { ...edge, start: middle - 2, end: middle + 2, range: [priors[0], priors[0]] },
      across,
      priors,
      0.75,
    );
    if (round !== undefined) return round;
  }
  // An edge between other colours, just where it is expected, gives way only to the very same edge elsewhere.
  const recoloured = priors.slice(0, 2).find((prior) => likeness(prior) >= 0.3);
  let [best, bestMerit] = [recoloured, recoloured === undefined ? 0.25 : 0];
  // Compression makes two like lines score apart by chance, so the one by the box's own content is preferred.
  const doubtOf = (prior: number): number => (lossy && Math.abs(prior - priors[0]) > 12 ? 0.2 : 0);
  const scan = (reach: number, needed: number): void => {
    for (let offset = Math.min(...priors) - reach; offset <= Math.max(...priors) + reach; offset++) {
      const score = likeness(offset);
      if (score <= (recoloured === undefined ? 0 : 0.9)) continue;
      const merit = Math.max(...priors.map((prior) => meritOf(score, Math.abs(offset - prior), needed) - doubtOf(prior)));
      if (merit > bestMerit) [best, bestMerit] = [offset, merit];
    }
  };
  // A short edge looks like too many others to be followed far.
  scan(edge.curves ? 4 : end - start < 4 ? 12 : 48, 0.6);
  if (best === undefined && end - start >= 12 && !edge.curves) scan(400, 0.85);
  return best;
}

function meritOf(likeness: number, away: number, needed: number): number {
  return away <= 1 ? likeness - away * 0.04 : likeness < needed ? 0 : likeness - 0.12 - 0.045 * Math.log2(away);
}
