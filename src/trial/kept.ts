import type { Claim } from '../fixes/types.js';
import { isSure } from '../look/locate.js';
import type { Finding, Look } from '../look/types.js';
import type { Knob } from '../model/live.js';
import { stepsIn } from '../look/steps.js';
import { identity } from './agenda.js';
import type { Trial, Workbench } from './workbench.js';

/** About what closing two steps takes off the mismatch. */
const DOUBTFUL_GAIN = 320;

/** A trial that was kept. */
export interface Fix extends Trial {
  /** The node whose finding led to it, and the nodes whose findings it mended. */
  node: number;
  mended: number[];
  before: number;
  after: number;
  /** How far it moved the end of the page. */
  heightChange: number;
  /** Whether a later fix may have made it needless. */
  doubtful: boolean;
}

/** What is known about a symptom that got no patch. */
export interface Explanation {
  claim?: Claim;
  knob?: Knob;
  notes: string[];
  follows?: string;
}

export interface Repair {
  fixes: Fix[];
  explanations: Map<string, Explanation>;
  /** The page with all fixes applied, as it is when this returns. */
  final: Look;
  outOfTime: boolean;
}

/** Trials that were in the page together, and how it looked then. */
export interface Attempt {
  trials: Trial[];
  after: Look;
  /** The mismatch then, without what only came to light. */
  left: number;
}

/** Whether the layout parts from the design in a place where it did not before. */
export function opensSteps(before: Look, after: Look): boolean {
  const known = new Set(stepsIn(before).map(identity));
  return stepsIn(after).some((step) => !known.has(identity(step)));
}

/** An attempt, where the page came closer to the design by more than `least` without spoiling what was right. */
export function attemptOf(trials: Trial[], before: Look, after: Look, least: number, moves: boolean): Attempt | undefined {
  const exact = before.limits.level === 'exact';
  const troubled = new Set(before.findings.filter((one) => one.type !== 'step').map((one) => one.node));
  const fresh = after.findings.filter((one) => ['colour', 'glyphs', 'corner'].includes(one.type) && !troubled.has(one.node));
  // A fill or a corner is judged only once its box has the design's size, and a change of layout did not cause what then shows.
  const resized = new Set(before.findings.flatMap((one) => (moves && one.type === 'step' ? one.node : [])));
  const placed = moves && !stepsIn(after).length;
  const revealed = fresh.filter(
    (one) => (one.type === 'corner' || (one.type === 'colour' && one.part === 'fill')) && (placed || resized.has(one.node)),
  );
  const seen = new Set([
    ...before.pieces.filter(isSure).map((piece) => piece.node.id),
    ...[...before.boxes].flatMap(([id, sides]) => (sides.length ? id : [])),
  ]);
  const spoilt = fresh.filter((one) => seen.has(one.node) && !revealed.includes(one));
  const weightOf = (findings: Finding[]): number => findings.reduce((sum, one) => sum + one.weight, 0);
  const left = after.mismatch - weightOf(revealed);
  const gain = before.mismatch - left;
  // Statistics near their limit can tip either way when text moves by part of a pixel.
  return gain > least && weightOf(spoilt) <= gain * (exact ? 0.1 : 0.25) ? { trials, after, left } : undefined;
}

/** Leaves an attempt's trials in the page, each in the place of the one that it replaces. */
export async function keep(
  { inPage }: Workbench,
  state: Repair,
  { trials, after, left }: Attempt,
  finding: Finding,
): Promise<void> {
  const look = state.final;
  const alone = trials.length === 1;
  const standing = new Set(after.findings.map(identity));
  const mended = look.findings
    .filter((one) => alone && one.type !== 'step' && !standing.has(identity(one)))
    .map((one) => one.node);
  for (const trial of trials) {
    const { knob, kind } = trial.candidate;
    const replaced = state.fixes.find((fix) => fix.key === trial.replaces?.key);
    if (replaced) await inPage.call('lift', replaced.key);
    await inPage.call('apply', trial.key, knob.id, trial.draft.effects);
    const fix: Fix = {
      ...trial,
      notes: alone ? trial.notes : [...trial.notes, 'This length was tried together with others, and may help only with them.'],
      node: replaced?.node ?? (alone ? finding.node : knob.node),
      mended: [...new Set([...(replaced?.mended ?? []), ...mended])],
      before: replaced?.before ?? look.mismatch,
      after: left,
      doubtful:
        finding.type === 'step' && (!!replaced || (alone && (look.mismatch - left < DOUBTFUL_GAIN || opensSteps(look, after)))),
      heightChange: alone ? (replaced?.heightChange ?? 0) + after.pair.page.height - look.pair.page.height : 0,
    };
    // A token reaches so far that it may be the real cause of colours that were patched before it.
    const token = trial.draft.defines ?? knob.properties[0].startsWith('--');
    for (const earlier of token ? state.fixes : []) earlier.doubtful ||= earlier.candidate.kind === kind;
    state.fixes = [...state.fixes.filter((one) => one !== replaced), fix];
  }
  state.final = after;
}
