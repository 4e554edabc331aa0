import { misfitOf } from '../look/measure-ink.js';
import type { Finding, Look, Piece } from '../look/types.js';
import { gap } from '../model/geometry.js';
import { median } from '../pixels/raster.js';
import { identity } from './agenda.js';
import type { Attempt } from './gain.js';

/** Whether a finding is gone, with nothing new in its place. */
export function isSettled(finding: Finding, before: Look, after: Look): boolean {
  const known = new Set(before.findings.map(identity));
  const near = (one: Finding): boolean =>
    one.node === finding.node ||
    ((before.limits.level === 'exact' || finding.type === 'shadow') && gap(one.rect, finding.rect) < 100);
  // Text that has found its font must also end where the design's does.
  const follows = (one: Finding): boolean =>
    finding.type === 'glyphs' &&
    one.type === 'step' &&
    one.axis === 'x' &&
    one.before?.node === finding.node &&
    gap(one.after.rect, finding.rect) < 16;
  // Content that is really missing stays so, wherever it is pushed.
  const lingers = (one: Finding): boolean => 'pushes' in finding && one.type === finding.type && one.weight > finding.weight / 3;
  return !after.findings.some(
    (one) =>
      identity(one) === identity(finding) ||
      follows(one) ||
      lingers(one) ||
      (!known.has(identity(one)) && near(one) && !(finding.type === 'glyphs' && one.type === 'colour')),
  );
}

/** The lines or icons of a finding's kind of element, where its shapes were at fault. */
function shapesOf({ after }: Attempt, { type, node }: Finding): Piece[] {
  const name = type === 'glyphs' || type === 'image' ? after.nodes.get(node)?.name : undefined;
  return after.pieces.filter((piece) => piece.shape && piece.node.name === name);
}

/** Against an export a size passes while it is a little off, which still shows as a drift along a line, or in an icon's ink. */
export function mayFitBetter(attempt: Attempt, finding: Finding): boolean {
  const shapes = shapesOf(attempt, finding);
  const drifts = shapes.map(({ shape, rect }) => (shape?.drift ?? 0) / Math.max(rect.width, 60));
  const masses = shapes.map(({ kind, ink }) => (kind === 'icon' ? (ink?.mass ?? 0) : 0));
  return attempt.after.limits.level === 'export' && (Math.abs(median(drifts)) > 0.003 || Math.abs(median(masses)) > 0.04);
}

/** An earlier trial is the likelier wording, so a later one must do better by more than the pair's noise, or fit more closely. */
export function beats(later: Attempt, earlier: Attempt, before: Look, finding: Finding): boolean {
  const noise = before.limits.level === 'exact' ? 0 : (before.mismatch - earlier.left) * 0.05;
  const lead = Math.min(Math.max(25, noise), earlier.left / 4);
  if (Math.abs(later.left - earlier.left) > lead) return later.left < earlier.left;
  return mayFitBetter(earlier, finding) && misfitOf(shapesOf(later, finding)) < misfitOf(shapesOf(earlier, finding)) * 0.9;
}
