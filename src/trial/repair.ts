import { fixKinds } from '../fixes/index.js';
import type { Claim } from '../fixes/types.js';
import { isSure } from '../look/locate.js';
import type { Finding, Look } from '../look/types.js';
import { gap } from '../model/geometry.js';
import type { Knob } from '../model/live.js';
import { agenda, identity, symptom } from './agenda.js';
import { draftTrials } from './drafts.js';
import type { Trial, Workbench } from './workbench.js';

/** How many screenshots one finding may take. */
const SHOTS_PER_FINDING = 4;
const VISITS_PER_FINDING = 3;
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

/** Keeps the best edit for one finding, looks again, and goes on until the page matches or the time is up. */
export async function repair(
  bench: Workbench,
  start: Look,
  wanted: (finding: Finding, fixes: number) => boolean,
): Promise<Repair> {
  const state: Repair = { fixes: [], explanations: new Map(), final: start, outOfTime: false };
  const visits = new Map<string, number>();
  /** For each symptom that resisted, how many fixes there were then. */
  const resisted = new Map<string, number>();
  let kept = 0;
  for (;;) {
    const look = state.final;
    const open = agenda(look).filter(
      (one) => wanted(one, state.fixes.length) && (visits.get(identity(one)) ?? 0) < VISITS_PER_FINDING,
    );
    // What resisted gets another turn once other fixes have cleared the view.
    const finding =
      open.find((one) => !resisted.has(symptom(look, one))) ?? open.find((one) => (resisted.get(symptom(look, one)) ?? 0) < kept);
    if (!finding) return prune(bench, state);
    if (performance.now() > bench.until) return { ...state, outOfTime: true };
    visits.set(identity(finding), (visits.get(identity(finding)) ?? 0) + 1);
    if (await mend(bench, state, finding)) kept++;
    else resisted.set(symptom(look, finding), kept);
  }
}

/** Drops the patches that later ones have made needless. */
async function prune(bench: Workbench, state: Repair): Promise<Repair> {
  for (const fix of state.fixes.slice(0, -1).filter((one) => one.doubtful)) {
    if (performance.now() > bench.until) break;
    await bench.inPage.call('lift', fix.key);
    const without = await bench.look();
    if (without.mismatch <= state.final.mismatch + 1)
      Object.assign(state, { final: without, fixes: state.fixes.filter((one) => one !== fix) });
    else await bench.inPage.call('apply', fix.key, fix.candidate.knob.id, fix.draft.effects);
  }
  return state;
}

async function mend(bench: Workbench, state: Repair, finding: Finding): Promise<boolean> {
  const { inPage, lab } = bench;
  const look = state.final;
  const explanation: Explanation = { notes: [] };
  state.explanations.set(symptom(look, finding), explanation);
  let best: { trial: Trial & { replaces?: Trial }; after: Look } | undefined;
  let shots = 0;
  const seen = new Set<string>();

  search: for (const kind of fixKinds) {
    for await (const proposal of kind.propose({ look, finding, lab })) {
      const { trials, notes, follows } = await draftTrials(bench, proposal, state.fixes, look.limits.level === 'lossy');
      if (!explanation.claim)
        Object.assign(explanation, {
          claim: proposal.claim,
          knob: proposal.candidates.find(({ knob }) => !knob.missing)?.knob,
          notes,
          follows,
        });
      if (follows) break search;
      for (const trial of trials.filter((one) => !seen.has(JSON.stringify(one.draft.effects))).slice(0, 2)) {
        seen.add(JSON.stringify(trial.draft.effects));
        await inPage.call('apply', trial.key, trial.candidate.knob.id, trial.draft.effects);
        const after = await bench.look();
        await inPage.call('lift', trial.key);
        // An earlier trial is the likelier wording, so a later one must do clearly better.
        const toBeat = best ? best.after.mismatch - Math.min(25, best.after.mismatch / 4) : Infinity;
        if (improves(look, after, finding) && after.mismatch < toBeat) best = { trial, after };
        const settled = best && isSettled(finding, look, best.after);
        if (settled || ++shots >= SHOTS_PER_FINDING || performance.now() > bench.until) break search;
      }
    }
  }
  if (!best) return false;

  const { trial, after } = best;
  const replaced = state.fixes.find((fix) => fix === trial.replaces);
  if (replaced) await inPage.call('lift', replaced.key);
  await inPage.call('apply', trial.key, trial.candidate.knob.id, trial.draft.effects);
  const left = new Set(after.findings.map(identity));
  const mended = look.findings.filter((one) => one.type !== 'step' && !left.has(identity(one))).map((one) => one.node);
  const fix: Fix = {
    ...trial,
    node: replaced?.node ?? finding.node,
    mended: [...new Set([...(replaced?.mended ?? []), ...mended])],
    before: replaced?.before ?? look.mismatch,
    after: after.mismatch,
    doubtful: finding.type === 'step' && (!!replaced || look.mismatch - after.mismatch < DOUBTFUL_GAIN),
    heightChange: (replaced?.heightChange ?? 0) + after.pair.page.height - look.pair.page.height,
  };
  // A token reaches so far that it may be the real cause of colours that were patched before it.
  const token = trial.draft.defines ?? trial.candidate.knob.properties[0].startsWith('--');
  for (const earlier of token ? state.fixes : []) earlier.doubtful ||= earlier.candidate.kind === trial.candidate.kind;
  state.fixes = [...state.fixes.filter((one) => one !== replaced), fix];
  state.final = after;
  return true;
}

/** Whether the page came clearly closer to the design, without spoiling what was right. */
function improves(before: Look, after: Look, finding: Finding): boolean {
  const gain = before.mismatch - after.mismatch;
  const troubled = new Set(before.findings.filter((one) => one.type !== 'step').map((one) => one.node));
  const seen = new Set([
    ...before.pieces.filter(isSure).map((piece) => piece.node.id),
    ...[...before.boxes].flatMap(([id, sides]) => (sides.length ? id : [])),
  ]);
  const spoilt = after.findings.filter(
    (one) => ['colour', 'glyphs', 'corner'].includes(one.type) && seen.has(one.node) && !troubled.has(one.node),
  );
  // Statistics near their limit can tip either way when text moves by part of a pixel.
  return (
    gain > Math.max(3, finding.weight * 0.25) &&
    spoilt.reduce((sum, one) => sum + one.weight, 0) <= gain * (before.limits.level === 'exact' ? 0.1 : 0.25)
  );
}

/** Whether a finding is gone, with nothing new in its place. */
function isSettled(finding: Finding, before: Look, after: Look): boolean {
  const known = new Set(before.findings.map(identity));
  const near = (one: Finding): boolean =>
    one.node === finding.node || (before.limits.level === 'exact' && gap(one.rect, finding.rect) < 100);
  return !after.findings.some(
    (one) =>
      identity(one) === identity(finding) ||
      (!known.has(identity(one)) && near(one) && !(finding.type === 'glyphs' && one.type === 'colour')),
  );
}
