import { lineage } from '../look/lineage.js';
import { isSure } from '../look/locate.js';
import { isPitch, stepsIn } from '../look/steps.js';
import type { Finding, FindingOf, Look } from '../look/types.js';
import { area, contains } from '../model/geometry.js';
import { memoByObject } from '../model/memo.js';
import { parseColour } from '../pixels/colour.js';
import { levels, minus } from '../pixels/raster.js';

/** Names a finding across looks, whatever its values are. */
export function identity(finding: Finding): string {
  const detail = finding.type === 'colour' ? finding.part : finding.type === 'step' ? JSON.stringify(finding.after.gauge) : '';
  return `${finding.type} ${finding.node} ${detail}`;
}

/** Findings with the same symptom very likely have the same cause. */
export function symptom(look: Pick<Look, 'nodes'>, finding: Finding): string {
  const name = (id = -1): string => look.nodes.get(id)?.name ?? '';
  const rough = (colour: number[]): string => colour.map((level) => Math.round(level / 24)).join();
  switch (finding.type) {
    case 'step':
      return `step ${finding.axis} ${name(finding.before?.node)} ${name(finding.node)} ${Math.round(finding.step)}`;
    case 'colour':
      return `${finding.part} ${name(finding.node)} ${rough(finding.page)} ${rough(finding.design.map((level, c) => level - finding.page[c]))}`;
    case 'glyphs':
      return finding.words ? `words ${finding.node}` : `glyphs ${name(finding.node)} ${finding.piece.line?.font}`;
    case 'corner':
    case 'shadow':
      return `${finding.type} ${name(finding.node)}`;
    default:
      // The same gap in every instance of a small component is one omission.
      if (finding.type === 'image') return `image ${finding.node}`;
      return area(look.nodes.get(finding.node)?.rect ?? finding.rect) < area(finding.rect) * 8
        ? `${finding.type} ${name(finding.node)}`
        : `${finding.type} ${finding.node} ${finding.rect.x},${finding.rect.y}`;
  }
}

export function isLineHeight({ before, after, step }: FindingOf<'step'>): boolean {
  return isPitch(before, after) && Math.abs(step) >= 1.8 && Math.abs(step) < (after.position - before.position) / 2;
}

/** Whether a step is so small that a lossy design shows it only roughly. */
export function isSlight({ limits }: Look, { step }: FindingOf<'step'>): boolean {
  return limits.level === 'lossy' && Math.abs(step) < 4;
}

/**
 * A wrong background clouds the view of everything on it, fonts and sizes move everything else, and widths decide heights, so
 * they go in that order. Within a stage, the largest goes first.
 */
export function agenda(look: Look): Finding[] {
  const isBackground = ({ node: id, rect, page }: FindingOf<'colour'>): boolean => {
    const node = look.nodes.get(id);
    const fill = parseColour(node?.fill);
    if (!node || fill?.alpha !== 1 || node.backgroundImage) return false;
    // A box that is out of place sideways is held against whatever the design has there.
    if (stepsIn(look).some((step) => step.axis === 'x' && step.node === id && Math.abs(step.step) > 8)) return false;
    // What lies on a small box may leave only a strip of its fill to be seen.
    const { width, height } = node.visible.height <= 80 && levels(minus(fill.rgb, page)) <= 1 ? node.visible : rect;
    return Math.min(width, height) >= 20;
  };
  const isUnderText = ({ rect }: Finding): boolean => look.pair.snapshot.lines.some((line) => contains(rect, line.rect));
  const scrolls = look.pair.page.height !== look.pair.design.height;
  const leading = leadingSteps(look);
  // A photo that is drawn anew in a box of another height puts other pixels behind text that is right.
  const stretched = new Set(
    stepsIn(look).flatMap(({ axis, node }) =>
      axis === 'y' ? lineage(look, node).filter((one) => one.backgroundImage === 'url') : [],
    ),
  );
  const isOverMovedPhoto = (one: Finding): boolean =>
    'piece' in one &&
    !!one.piece &&
    isSure(one.piece) &&
    Math.abs(one.piece.shape?.drift ?? 0) < 0.5 &&
    lineage(look, one.node).some((node) => stretched.has(node));
  // In a lossy design, a short line that is only a little heavier is seldom in another font, and can wait for the layout.
  const isMinor = ({ weight }: Finding): boolean => look.limits.level === 'lossy' && weight < 400;
  const stage = (one: Finding): number => {
    if (leading.includes(one)) return -1;
    if (isOverMovedPhoto(one)) return 6;
    if (one.type === 'colour' && one.part === 'fill' && isBackground(one)) return 0;
    // On a page that scrolls, a large step at the very top depends on nothing else, and puts everything out of place.
    if (
      one.type === 'step' &&
      one.axis === 'y' &&
      !one.before &&
      Math.abs(one.step) >= 16 &&
      scrolls &&
      one.after.gauge.kind === 'box'
    )
      return 0;
    if (one.type === 'image' && look.nodes.get(one.node)?.content === 'picture' && isUnderText(one)) return 0;
    if (one.type === 'glyphs' || (one.type === 'extra' && one.piece)) return 1;
    if (
      (one.type === 'image' && !look.nodes.get(one.node)?.backgroundImage) ||
      (one.type === 'colour' && Math.abs(one.piece?.ink?.mass ?? 0) > 0.1 && !isMinor(one))
    )
      return 2;
    // A line height depends on no width, as long as the lines break alike.
    if (one.type === 'step' && isLineHeight(one)) return 2.5;
    // A step of a pixel is most often a side effect of a larger one.
    if (one.type === 'step' && Math.abs(one.step) < 1.8) return 7;
    // So are slight steps in a lossy design, and searching each would use up the time of every round.
    if (one.type === 'step' && isSlight(look, one)) return 4.5;
    if (one.type === 'step') return one.axis === 'x' ? 3 : 4;
    return one.type === 'colour' ? 5 : 6;
  };
  // A box that is centred moves with its own height, so what is inside it is settled before its place is.
  const depth = (one: Finding): number => {
    if (one.type !== 'step' || one.axis === 'x') return 0;
    const outer = lineage(look, one.before?.node ?? -1);
    return lineage(look, one.node).filter((node) => outer.includes(node)).length;
  };
  // A step that recurs belongs to a shared rule, whose mending clears the most.
  const kin = (one: Finding): string =>
    one.type === 'step' ? `${one.axis} ${look.nodes.get(one.node)?.name} ${Math.round(one.step)}` : '';
  const counts = new Map<string, number>();
  for (const one of look.findings) counts.set(kin(one), (counts.get(kin(one)) ?? 0) + 1);
  // A wrapper of the wrong width moves each thing in it by a share of that, and those steps recur too. A step within one text is only a line break.
  const sideways = stepsIn(look).filter(({ axis }) => axis === 'x');
  const isEcho = (one: FindingOf<'step'>): boolean =>
    one.axis === 'x' &&
    sideways
      .slice(0, sideways.indexOf(one))
      .some(({ step, node, before }) => node !== before?.node && Math.abs(step) >= 4 * Math.abs(one.step));
  // In a table every column moves with a cell's content, so where steps abound, those just inside a box are the ones to trust.
  const abound = sideways.length > 24;
  const isInset = (one: Finding): boolean =>
    abound &&
    one.type === 'step' &&
    one.before?.node === one.node &&
    one.before.gauge.kind === 'box' &&
    one.after.gauge.kind === 'word' &&
    (look.nodes.get(one.node)?.rect.width ?? 0) < 2 * one.after.rect.width;
  const ranks = new Map(
    look.findings.map((one) => [
      one,
      [
        stage(one),
        -Number(isInset(one)),
        one.type === 'step' && !isEcho(one) ? -(counts.get(kin(one)) ?? 0) : 0,
        -depth(one),
        -one.weight,
      ],
    ]),
  );
  return look.findings.toSorted((a, b) =>
    (ranks.get(a) ?? []).reduce((order, rank, at) => order || rank - (ranks.get(b)?.[at] ?? 0), 0),
  );
}

/**
 * A clear step that recurs after like elements, with no wrong font or width above it, is a shared margin. It adds up down the page
 * until content is no longer found, so what seems wrong further down may be its doing.
 */
export const leadingSteps = memoByObject((look: Look): Finding[] => {
  if (look.limits.level === 'lossy') return [];
  const clear = stepsIn(look).filter((one) => one.axis === 'y' && one.before && Math.abs(one.step) >= 4);
  const causes = look.findings.filter((one) => one.type === 'glyphs' || (one.type === 'step' && one.axis === 'x'));
  const top = Math.min(...causes.map((one) => one.rect.y));
  const alike = Map.groupBy(clear, (one) => `${look.nodes.get(one.before?.node ?? -1)?.name} ${Math.round(one.step)}`);
  const recurs = (steps: FindingOf<'step'>[]): boolean => steps.length > (Math.abs(steps[0].step) >= 24 ? 1 : 2);
  return [...alike.values()].flatMap((steps) => (recurs(steps) ? steps.filter((one) => one.rect.y < top) : []));
});
