import { MAX_SCREEN_HEIGHT_PX } from '../capture/framing.js';
import { isSure } from '../look/locate.js';
import { stepsIn } from '../look/steps.js';
import type { Finding, FindingOf, Look } from '../look/types.js';
import type { PageNode } from '../model/snapshot.js';
import { identity, leadingSteps } from './agenda.js';
import { grown, onUnchangedLines, unearned, unveiled, weightOf } from './weights.js';
import type { Trial } from './workbench.js';

/** Trials that were in the page together, and how it looked then. */
export interface Attempt {
  trials: Trial[];
  after: Look;
  /** The mismatch then, without what only came to light. */
  left: number;
}

/** The part of the mismatch that is due to content out of place. */
export const layoutShare = ({ mismatch, findings }: Look): number => mismatch - weightOf(findings);

/** An attempt at a finding, where the page came closer to the design by more than `least` without spoiling what was right. */
export function attemptOf(trials: Trial[], before: Look, after: Look, least: number, finding: Finding): Attempt | undefined {
  // A colour that is still mostly wrong was only made to resemble something else, such as a thicker line.
  const alike = ({ findings }: Look): Finding[] => findings.filter((one) => identity(one) === identity(finding));
  if (finding.type === 'colour' && weightOf(alike(after)) > weightOf(alike(before)) * 0.6) return undefined;
  if (finding.type === 'colour' && erases(before, after)) return undefined;
  // A lossy design's steps are too unsure to make a screen scroll that has the design's height.
  const { page, design } = before.pair;
  const fits = page.height === design.height && page.height <= MAX_SCREEN_HEIGHT_PX;
  if (
    finding.type === 'step' &&
    finding.axis === 'y' &&
    fits &&
    after.pair.page.height > page.height &&
    before.limits.level === 'lossy'
  )
    return undefined;
  const troubled = new Set(before.findings.filter((one) => one.type !== 'step').map((one) => one.node));
  const [noiseBefore, noiseAfter] =
    finding.type === 'step' && before.limits.level === 'lossy' ? onUnchangedLines(before, after) : [[], []];
  const fresh = after.findings.filter(
    (one) => ['colour', 'glyphs', 'corner'].includes(one.type) && !troubled.has(one.node) && !noiseAfter.includes(one),
  );
  // Text over a photo is judged otherwise when a margin that is plainly right has moved it, though it is drawn as it was.
  const onlyMoved = ({ node }: Finding): boolean => drawing(before.nodes.get(node)) === drawing(after.nodes.get(node));
  const plain = mendsHeight(finding, before, after);
  const revealed = ['step', 'glyphs', 'image'].includes(finding.type)
    ? fresh.filter((one) => wasHidden(one, before, after) || (plain && onlyMoved(one)))
    : [];
  // A fill's wrong colour shows only as stray pixels, which count for little, until its box is in place.
  const coloured = new Set(before.findings.filter(({ type }) => type === 'colour').map(({ node }) => node));
  const isPlainer = (one: Finding): boolean =>
    one.type === 'colour' && one.part === 'fill' && troubled.has(one.node) && !coloured.has(one.node) && onlyMoved(one);
  if (finding.type === 'step') revealed.push(...after.findings.filter(isPlainer));
  const seen = new Set([
    ...before.pieces.filter(isSure).map((piece) => piece.node.id),
    ...[...before.boxes].flatMap(([id, sides]) => (sides.length ? id : [])),
  ]);
  const spoilt = fresh.filter((one) => seen.has(one.node) && !revealed.includes(one));
  const hidden =
    weightOf(revealed) +
    (finding.type === 'step' ? unveiled(before, after) : 0) +
    (finding.type === 'glyphs' && before.limits.level === 'lossy' ? grown(before, after) : 0);
  const left = after.mismatch - hidden - (weightOf(noiseAfter) - weightOf(noiseBefore)) + unearned(before, after, finding);
  // Text has no place in the design until it has the design's font, so the steps around it show only then.
  const gain = before.mismatch - left + (hasItsFont(finding, after) ? Math.max(0, layoutShare(after) - layoutShare(before)) : 0);
  // Statistics near their limit can tip either way when text moves by part of a pixel.
  return gain > least && weightOf(spoilt) <= gain * (before.limits.level === 'exact' ? 0.1 : 0.25)
    ? { trials, after, left }
    : undefined;
}

/** Whether text that differed has the design's letters after an edit, wherever it stands. */
export function hasItsFont({ type, node }: Finding, after: Look): boolean {
  return type === 'glyphs' && !after.findings.some((one) => one.type !== 'step' && one.node === node);
}

/**
 * Whether a colour or a corner was as wrong before the edit. It is judged only once its box has the design's size, and an edit
 * did not cause it where the node is drawn as it was.
 */
function wasHidden(finding: Finding, before: Look, after: Look): boolean {
  if (finding.type !== 'corner' && finding.type !== 'colour') return false;
  const [was, now] = [before.nodes.get(finding.node), after.nodes.get(finding.node)];
  if (finding.type === 'colour' && finding.part === 'ink') {
    // A heavier font shows as a stronger ink.
    const fontIn = ({ pair: { snapshot } }: Look): string =>
      JSON.stringify(snapshot.fonts[snapshot.lines.find((line) => line.node === finding.node)?.font ?? -1]);
    return !!finding.piece?.line && drawing(was) === drawing(now) && fontIn(before) === fontIn(after);
  }
  return drawing(was) === drawing(now) || !stepsIn(after).length || stepsIn(before).some((step) => step.node === finding.node);
}

/** Whether text or an icon that the design has can no longer be seen. Whatever was wrong with it would be gone too. */
function erases(before: Look, after: Look): boolean {
  const shown = new Set(after.pieces.map(({ node }) => node.id));
  return !after.identical && before.pieces.some((piece) => piece.kind !== 'box' && isSure(piece) && !shown.has(piece.node.id));
}

/** Whether a shared margin's step is gone, and the page's end has come nearer to the design's. */
function mendsHeight(finding: Finding, before: Look, after: Look): boolean {
  if (!leadingSteps(before).includes(finding)) return false;
  const shortfall = ({ pair }: Look): number => Math.abs(pair.design.height - pair.page.height);
  const closed = !after.findings.some((one) => identity(one) === identity(finding));
  return closed && shortfall(after) < shortfall(before);
}

function drawing(node: PageNode | undefined): string {
  return JSON.stringify({ ...node, rect: [node?.rect.width.toFixed(1), node?.rect.height.toFixed(1)], visible: undefined });
}

/** In how many places the layout parts from the design where it did not before, or does so the other way. */
export function openedSteps(before: Look, after: Look): number {
  const nameOf = (one: FindingOf<'step'>): string => `${identity(one)} ${Math.sign(one.step)}`;
  const known = new Set(stepsIn(before).map(nameOf));
  return stepsIn(after).filter((step) => !known.has(nameOf(step))).length;
}
