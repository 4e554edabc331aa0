import type { Finding, Look } from '../look/types.js';
import { agenda, identity, symptom } from './agenda.js';
import { attemptOne, attemptTogether } from './attempts.js';
import { keep, type Repair } from './kept.js';
import type { Workbench } from './workbench.js';

const VISITS_PER_FINDING = 3;
/** With this many steps left by the best single edit, lengths that make up for each other are looked for too. */
const TANGLED_STEPS = 3;
const MAX_SETS = 4;
/** What a set must take off the mismatch beyond the single edit, for each further edit. */
const SET_MARGIN = 50;

const stepCount = (look: Look): number => look.findings.filter((one) => one.type === 'step').length;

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
  /** For each set that was solved for, how many attempts had been kept by then. */
  const sets: number[] = [];
  for (;;) {
    const look = state.final;
    const open = agenda(look).filter(
      (one) => wanted(one, state.fixes.length) && (visits.get(identity(one)) ?? 0) < VISITS_PER_FINDING,
    );
    // What resisted gets another turn once other fixes have cleared the view.
    const finding =
      open.find((one) => !resisted.has(symptom(look, one))) ?? open.find((one) => (resisted.get(symptom(look, one)) ?? 0) < kept);
    if (look.findings.length && performance.now() > bench.until) return { ...state, outOfTime: true };
    if (!finding) return prune(bench, state);
    visits.set(identity(finding), (visits.get(identity(finding)) ?? 0) + 1);
    if (finding.type !== 'step') state.final = await bench.confirm(look, finding);
    if (state.final !== look) continue;
    let attempt = await attemptOne(bench, state, finding);
    // Text in the wrong size would be made up for with the spacing around it.
    const typeset = !open.some((one) => one.type === 'glyphs' && !resisted.has(symptom(look, one)));
    const tangled =
      finding.type === 'step' && typeset && look.limits.level !== 'exact' && stepCount(attempt?.after ?? look) >= TANGLED_STEPS;
    if (tangled && sets.length < MAX_SETS && kept >= (sets.at(-1) ?? -2) + 2 && performance.now() < bench.until) {
      const set = await attemptTogether(bench, state);
      if (set && (!attempt || set.left < attempt.left - SET_MARGIN * (set.trials.length - 1))) attempt = set;
      sets.push(kept);
    }
    if (attempt) {
      await keep(bench, state, attempt, finding);
      kept++;
    } else resisted.set(symptom(look, finding), kept);
  }
}

/** Drops the patches that later ones have made needless. */
async function prune(bench: Workbench, state: Repair): Promise<Repair> {
  for (const fix of state.fixes.slice(0, -1)) {
    // Where something is left, any earlier patch may be its cause.
    if (!fix.doubtful && !state.final.findings.length) continue;
    if (performance.now() > bench.until) break;
    await bench.inPage.call('lift', fix.key);
    const without = await bench.look();
    if (without.mismatch <= state.final.mismatch + 1)
      Object.assign(state, { final: without, fixes: state.fixes.filter((one) => one !== fix) });
    else await bench.inPage.call('apply', fix.key, fix.candidate.knob.id, fix.draft.effects);
  }
  return state;
}
