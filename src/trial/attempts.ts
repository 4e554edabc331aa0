import { fixKinds } from '../fixes/index.js';
import type { Proposal } from '../fixes/types.js';
import { stepsIn } from '../look/steps.js';
import type { Finding, Look } from '../look/types.js';
import { memoByObject } from '../model/memo.js';
import { symptom } from './agenda.js';
import { draftTrials } from './drafts.js';
import { attemptOf, hasItsFont, type Attempt } from './gain.js';
import type { Explanation, Repair } from './kept.js';
import { beats, isSettled, mayFitBetter } from './rivals.js';
import { lookWith, type Trial, type Workbench } from './workbench.js';

/** How many screenshots one finding may take. */
const SHOTS_PER_FINDING = 4;
/** Each edit of a set must be worth this much of the mismatch. */
const GAIN_PER_EDIT = 25;

/** Among more findings than this, a lossy design cannot show which of two helpful edits is better, so the first is kept. */
const CROWDED_FINDINGS = { font: 8, other: 16 };

/** The guesses and quick answers that have been tried in each state of the page. Like findings would each give them again. */
const triedIn = memoByObject<Look, Set<string>>(() => new Set());

/** The trials that left the page no nearer to the design, in each of its states. */
const uselessIn = memoByObject<Look, Set<string>>(() => new Set());

const effectsOf = ({ draft }: Trial): string => JSON.stringify(draft.effects);

/** The best single edit for a finding, where one helps. The page is left as it was. */
export async function attemptOne(
  bench: Workbench,
  state: Repair,
  finding: Finding,
  quick: boolean,
): Promise<Attempt | undefined> {
  const { lab } = bench;
  const look = state.final;
  const explanation: Explanation = { notes: [] };
  state.explanations.set(symptom(look, finding), explanation);
  let best: Attempt | undefined;
  let shots = 0;
  const seen = new Set<string>();
  const tried = triedIn(look);
  const crowded =
    look.limits.level === 'lossy' && look.findings.length > CROWDED_FINDINGS[finding.type === 'glyphs' ? 'font' : 'other'];
  // Letter spacing gives any text the design's width, so its help alone proves little.
  const suffices = ({ trials }: Attempt): boolean =>
    crowded && trials.some(({ candidate }) => candidate.label !== 'letter-spacing');

  for (const kind of fixKinds) {
    for await (const proposal of kind.propose({ look, finding, lab, quick })) {
      if (Array.isArray(proposal)) {
        const set = await attemptSet(bench, state, proposal, finding);
        if (set && (suffices(set) || isSettled(finding, look, set.after))) return set;
        if (set && (!best || beats(set, best, look, finding))) best = set;
        continue;
      }
      const { trials, notes, follows, stale } = await draftTrials(bench, proposal, state.fixes, look.limits.level);
      // The cause is known, and no declaration that could be added does as well.
      if (finding.type === 'step' && explanation.refused && proposal.claim && !trials.length && !stale) return best;
      if (proposal.claim && !explanation.knob && !explanation.claim)
        Object.assign(explanation, {
          // A claim that can be tried stands only by its patch.
          claim: trials.length ? undefined : proposal.claim,
          knob: proposal.candidates.find(({ knob }) => !knob.missing)?.knob,
          refused: trials.length ? undefined : proposal.candidates.slice(0, 1).find(({ knob }) => !knob.missing),
          notes,
          follows,
        });
      if (stale) state.stale = notes[0];
      if (follows ?? stale) return best;
      const fresh = trials.filter((one) => !seen.has(effectsOf(one)));
      for (const trial of worthShots(fresh, look)) {
        // A guess gets other wordings only once its first has stood.
        if (!proposal.claim && trial !== fresh[0] && best?.trials[0] !== fresh[0]) break;
        if ((!proposal.claim || (quick && !shots)) && tried.has(effectsOf(trial))) break;
        const outcome = `${finding.type} ${effectsOf(trial)}`;
        if (uselessIn(look).has(outcome)) continue;
        if (proposal.claim) seen.add(effectsOf(trial));
        if (!proposal.claim || quick) tried.add(effectsOf(trial));
        const after = await lookWith(bench, trial);
        const attempt = attemptOf([trial], look, after, Math.max(3, finding.weight * 0.25), finding);
        if (!attempt && after.mismatch >= look.mismatch) uselessIn(look).add(outcome);
        // A guess that only helps is wrong.
        const stands = attempt && (proposal.claim ?? (isSettled(finding, look, after) || hasItsFont(finding, after)));
        if (stands && (!best || beats(attempt, best, look, finding))) best = attempt;
        const done = best && (suffices(best) || (isSettled(finding, look, best.after) && !mayFitBetter(best, finding)));
        if (done || ++shots >= SHOTS_PER_FINDING || performance.now() > bench.until) return best;
      }
      if (best && isSettled(finding, look, best.after)) return best;
    }
  }
  return best;
}

/** The set of lengths that brings most content to its place, where that helps. The page is left as it was. */
export async function attemptTogether(bench: Workbench, state: Repair): Promise<Attempt | undefined> {
  const { solveJointly } = await import('../fixes/layout/joint.js');
  return attemptSet(bench, state, await solveJointly(bench.lab, state.final, bench.until), stepsIn(state.final)[0]);
}

async function attemptSet(
  bench: Workbench,
  { final: look, fixes }: Repair,
  proposals: Proposal[],
  finding: Finding,
): Promise<Attempt | undefined> {
  const { inPage } = bench;
  const trials: Trial[] = [];
  const lifted = async (attempt: Attempt | undefined): Promise<Attempt | undefined> => {
    for (const { key } of trials.toReversed()) await inPage.call('lift', key);
    return attempt;
  };
  for (const proposal of proposals) {
    // Part of a set is no solution.
    if (performance.now() > bench.until) return lifted(undefined);
    const standing = [...fixes, ...trials].filter(({ key }) => !trials.some((one) => one.replaces?.key === key));
    const [trial] = (await draftTrials(bench, proposal, standing, look.limits.level)).trials;
    if (!trial) continue;
    trials.push(trial);
    await inPage.call('apply', trial.key, trial.candidate.knob.id, trial.draft.effects);
  }
  const after = trials.length ? await bench.look() : look;
  return lifted(attemptOf(trials, look, after, GAIN_PER_EDIT * trials.length, finding));
}

/** The best trial, and the best of those that differ from it in a way that only a screenshot can judge. */
function worthShots(trials: Trial[], { limits: { level } }: Look): Trial[] {
  const [first, second] = trials;
  if (trials.length <= (level === 'lossy' ? 1 : 2)) return trials;
  const { knob } = first.candidate;
  const round = trials.find(({ candidate }) => candidate.knob === knob && parseFloat(candidate.to) % 4 === 0);
  const otherValue = trials.find(({ draft }) => draft.value !== first.draft.value);
  const elsewhere = trials.find(({ candidate }) => candidate.knob.node !== knob.node);
  const furtherDown = trials.find(({ candidate }) => candidate.knob.node > knob.node);
  const otherRule = trials.find(
    ({ candidate }) => candidate.knob.elements !== knob.elements || candidate.knob.asked !== knob.asked,
  );
  const others = {
    // The landmarks may have misled.
    exact: [second, round, elsewhere],
    export: [second, otherValue, furtherDown ?? elsewhere],
    // Compression hides the difference between two wordings of one value.
    lossy: [trials.find(({ candidate }) => candidate.to !== first.candidate.to), furtherDown ?? otherRule],
  }[level];
  return [...new Set([first, ...others.filter((one) => !!one)])];
}
