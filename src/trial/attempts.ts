import { fixKinds } from '../fixes/index.js';
import type { Finding, Look } from '../look/types.js';
import { gap } from '../model/geometry.js';
import { identity, symptom } from './agenda.js';
import { draftTrials } from './drafts.js';
import { attemptOf, type Attempt, type Explanation, type Repair } from './kept.js';
import type { Trial, Workbench } from './workbench.js';

/** How many screenshots one finding may take. */
const SHOTS_PER_FINDING = 4;
/** Each edit of a set must be worth this much of the mismatch. */
const GAIN_PER_EDIT = 25;

/** The best single edit for a finding, where one helps. The page is left as it was. */
export async function attemptOne(bench: Workbench, state: Repair, finding: Finding): Promise<Attempt | undefined> {
  const { inPage, lab } = bench;
  const look = state.final;
  const explanation: Explanation = { notes: [] };
  state.explanations.set(symptom(look, finding), explanation);
  let best: Attempt | undefined;
  let shots = 0;
  const seen = new Set<string>();

  for (const kind of fixKinds) {
    for await (const proposal of kind.propose({ look, finding, lab })) {
      const { trials, notes, follows } = await draftTrials(bench, proposal, state.fixes, look.limits.level);
      if (!explanation.knob && !explanation.claim)
        Object.assign(explanation, {
          // A claim that can be tried stands only by its patch.
          claim: trials.length ? undefined : proposal.claim,
          knob: proposal.candidates.find(({ knob }) => !knob.missing)?.knob,
          notes,
          follows,
        });
      if (follows) return best;
      const fresh = trials.filter((one) => !seen.has(JSON.stringify(one.draft.effects)));
      for (const trial of worthShots(fresh, look)) {
        seen.add(JSON.stringify(trial.draft.effects));
        await inPage.call('apply', trial.key, trial.candidate.knob.id, trial.draft.effects);
        const after = await bench.look();
        await inPage.call('lift', trial.key);
        const attempt = attemptOf([trial], look, after, Math.max(3, finding.weight * 0.25), finding.type === 'step');
        if (attempt && (!best || attempt.left < best.left - leadNeeded(look, best))) best = attempt;
        const settled = best && isSettled(finding, look, best.after);
        if (settled || ++shots >= SHOTS_PER_FINDING || performance.now() > bench.until) return best;
      }
    }
  }
  return best;
}

/** The set of lengths that brings most content to its place, where that helps. The page is left as it was. */
export async function attemptTogether(bench: Workbench, { final: look, fixes }: Repair): Promise<Attempt | undefined> {
  const { inPage, lab } = bench;
  const { solveJointly } = await import('../fixes/layout/joint.js');
  const trials: Trial[] = [];
  for (const proposal of await solveJointly(lab, look)) {
    if (performance.now() > bench.until) break;
    const standing = [...fixes, ...trials].filter(({ key }) => !trials.some((one) => one.replaces?.key === key));
    const [trial] = (await draftTrials(bench, proposal, standing, look.limits.level)).trials;
    if (!trial) continue;
    trials.push(trial);
    await inPage.call('apply', trial.key, trial.candidate.knob.id, trial.draft.effects);
  }
  const after = trials.length ? await bench.look() : look;
  for (const { key } of trials.toReversed()) await inPage.call('lift', key);
  return attemptOf(trials, look, after, GAIN_PER_EDIT * trials.length, true);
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

/** An earlier trial is the likelier wording, so a later one must do better by more than the pair's noise. */
function leadNeeded(before: Look, { left }: Attempt): number {
  const noise = before.limits.level === 'exact' ? 0 : (before.mismatch - left) * 0.05;
  return Math.min(Math.max(25, noise), left / 4);
}

/**
 * The best two, and a round value in case the landmarks misled. Another renderer's image cannot tell two wordings of one value apart, so there the best is followed by another
 * value, and by an edit further down the tree.
 */
function worthShots(trials: Trial[], { limits }: Look): Trial[] {
  if (trials.length <= 2) return trials;
  const [first, second] = trials;
  const { to, knob } = first.candidate;
  const round = trials.find(({ candidate }) => candidate.knob === knob && parseFloat(candidate.to) % 4 === 0);
  if (limits.level === 'exact') return [...new Set([first, second, round ?? first])];
  const value = limits.level === 'lossy' ? trials.find(({ candidate }) => candidate.to !== to) : undefined;
  const reach = trials.find(({ candidate }) => candidate.knob.node > knob.node);
  return [...new Set([first, value ?? second, reach ?? first])];
}
