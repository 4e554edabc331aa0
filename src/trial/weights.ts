import { sidesFound } from '../look/landmarks.js';
import { holdersOf } from '../look/lineage.js';
import { isPlaced } from '../look/locate.js';
import { STEP_WEIGHT, stepsIn } from '../look/steps.js';
import type { Finding, Look, Piece } from '../look/types.js';
import { contains, grow } from '../model/geometry.js';

/** A line that has moved less than this cannot have been lost or found for that reason. */
const NUDGE_PX = 8;

export const weightOf = (findings: Finding[]): number => findings.reduce((sum, one) => sum + one.weight, 0);

/**
 * What an edit takes off the mismatch by making things worse. Text that is nowhere in the design weighs less when it is smaller, and
 * a side that has moved too far to be found opens no step.
 */
export function unearned(before: Look, after: Look, { type }: Finding): number {
  if (type === 'step') {
    const lost = [...before.boxes.keys()].reduce((sum, id) => sum + sidesFound(before, id) - sidesFound(after, id), 0);
    return before.limits.level !== 'exact' && after.findings.length ? Math.max(0, lost) * STEP_WEIGHT : 0;
  }
  const [was, is] = [before, after].map(lostText);
  const stillLost = ({ findings }: Look): number =>
    weightOf(findings.filter((one) => one.type === 'glyphs' && was.has(one.node) && is.has(one.node)));
  return Math.max(0, stillLost(before) - stillLost(after));
}

/** What a lost text weighs more only because it has more ink, once a larger or heavier font has given it the design's letters. */
export function grown(before: Look, after: Look): number {
  const was = lostText(before);
  const coverOf = ({ pieces }: Look, id: number): number =>
    pieces.reduce((sum, { node, ink }) => sum + (node.id === id ? (ink?.cover ?? 0) : 0), 0);
  return after.findings
    .filter((one) => one.type === 'glyphs' && was.has(one.node) && (one.piece.shape?.worst ?? 1) <= after.limits.worstWindow)
    .reduce((sum, { node, weight }) => sum + weight * Math.max(0, 1 - coverOf(before, node) / (coverOf(after, node) || 1)), 0);
}

/** The nodes of whose text no line was found. */
function lostText({ pieces }: Look): Set<number> {
  const placed = new Set(pieces.filter(isPlaced).map(({ node }) => node.id));
  return new Set(pieces.filter(({ line, node }) => line && !placed.has(node.id)).map(({ node }) => node.id));
}

/**
 * The findings, before and after, on the lines that an edit has only moved. Against a lossy design they come and go with a
 * shift by part of a pixel, and would outweigh the steps that the edit closes.
 */
export function onUnchangedLines(before: Look, after: Look): [Finding[], Finding[]] {
  const [was, is] = [before, after].map(
    ({ pieces, pair }) =>
      new Map(
        pieces.flatMap((piece): [string, Piece][] => {
          const { line } = piece;
          return line
            ? [[`${line.words[0].range.join()} ${line.words.length} ${pair.snapshot.fonts[line.font].sizePx}`, piece]]
            : [];
        }),
      ),
  );
  const unchanged = new Set(
    [...was].flatMap(([key, old]) => {
      const now = is.get(key);
      const near = now && Math.hypot(now.rect.x - old.rect.x, now.rect.y - old.rect.y) < NUDGE_PX;
      return now && (near || isPlaced(now) === isPlaced(old)) ? [old, now] : [];
    }),
  );
  const on = ({ findings }: Look): Finding[] => findings.filter((one) => 'piece' in one && one.piece && unchanged.has(one.piece));
  return [on(before), on(after)];
}

/**
 * How much more differs in photos only because the edit lets them be compared; below zero where it hides what differs. A photo
 * is not compared in a box of another size, or behind a step.
 */
export function unveiled(before: Look, after: Look): number {
  const hasSize = ({ boxes }: Look, id: number): boolean => {
    const [top = 0, end = 0, foot = top, start = end] = boxes.get(id) ?? [];
    return Math.max(Math.abs(top - foot), Math.abs(end - start)) <= after.limits.position;
  };
  const photos = [...after.nodes.values()].filter(
    ({ id, backgroundImage }) => backgroundImage === 'url' && !hasSize(before, id) && hasSize(after, id),
  );
  const behindSteps = new Set([before, after].flatMap((look) => [...holdersOf(look, stepsIn(look))]));
  const isVeiled = ({ type, node }: Finding): boolean =>
    type === 'image' && behindSteps.has(node) && after.nodes.get(node)?.backgroundImage === 'url';
  const isOnPhoto = (one: Finding): boolean =>
    one.type !== 'step' &&
    !('piece' in one) &&
    !isVeiled(one) &&
    photos.some((photo) => contains(grow(photo.visible, 4), one.rect));
  const rise = (among: (one: Finding) => boolean): number =>
    weightOf(after.findings.filter(among)) - weightOf(before.findings.filter(among));
  return Math.max(0, rise(isOnPhoto)) + rise(isVeiled);
}
