import type { Finding, FindingOf, Look } from '../look/types.js';
import { isLineHeight, isSlight } from './agenda.js';
import { attemptOne, attemptTogether } from './attempts.js';
import { stepsIn } from '../look/steps.js';
import { openedSteps, type Attempt } from './gain.js';
import { keep, type Repair } from './kept.js';
import { prune, withoutCoverUps, withoutIdle } from './prune.js';
import { attemptStandIn } from './stand-in.js';
import { Turns } from './turns.js';
import { weightOf } from './weights.js';
import type { Workbench } from './workbench.js';

/** With this many steps left by the best single edit, lengths that make up for each other are looked for too. */
const TANGLED_STEPS = 3;
const MAX_SETS = 4;
/** What a set must take off the mismatch beyond the single edit, for each further edit. */
const SET_MARGIN = 50;
const CLEAR_NET_STEPS = 8;
/** About two lines of text. */
const REFLOW_GAIN = 2000;

/** Keeps the best edit for one finding, looks again, and goes on until the page matches or the time is up. */
export async function repair(
  bench: Workbench,
  start: Look,
  wanted: (finding: Finding, fixes: number) => boolean,
): Promise<Repair> {
  const state: Repair = { fixes: [], explanations: new Map(), final: start, outOfTime: false };
  const turns = new Turns();
  /** For each set that was solved for, how many attempts had been kept by then. */
  const sets: number[] = [];
  for (;;) {
    const look = state.final;
    if (look.findings.length && performance.now() > bench.until)
      return withoutCoverUps(bench, start, await withoutIdle(bench, { ...state, outOfTime: true }));
    const turn = turns.next(look, (one) => wanted(one, state.fixes.length));
    if (!turn) return withoutCoverUps(bench, start, await prune(bench, state));
    const { finding, quick, typeset } = turn;
    if (finding.type !== 'step') state.final = await bench.confirm(look, finding);
    if (state.final !== look) continue;
    const due = finding.type === 'step' && typeset && sets.length < MAX_SETS && turns.kept >= (sets.at(-1) ?? -2) + 2;
    const together = (): Promise<Attempt | undefined> => {
      sets.push(turns.kept);
      return attemptTogether(bench, state);
    };
    const setFirst = due && startsWithSet(look, finding);
    let attempt = (setFirst ? await together() : undefined) ?? (await attemptOne(bench, state, finding, quick));
    if (state.stale) return state;
    if (attempt ? turn.mayWait && isMessy(look, attempt) : quick) {
      turns.postpone(turn);
      continue;
    }
    // The distance between lines is measured outright, so no other length makes up for it.
    const direct = attempt && look.limits.level !== 'exact' && finding.type === 'step' && isLineHeight(finding);
    if (due && !setFirst && !direct && isTangled(look, attempt) && performance.now() < bench.until) {
      const set = await together();
      if (set && (!attempt || set.left < attempt.left - SET_MARGIN * (set.trials.length - 1))) attempt = set;
    }
    attempt ??= await attemptStandIn(bench, state, finding);
    if (attempt) await keep(bench, state, attempt, finding);
    turns.end(turn, !!attempt);
    // The slight steps that a set has left seldom yield to one edit, so they come after all else.
    if (setFirst) turns.defer(state.final, (one) => one.type === 'step' && isSlight(look, one));
  }
}

/** Whether an edit opens steps, and does not close many more. */
function isMessy(look: Look, { after }: Attempt): boolean {
  // A width that has much text break as the design's does is right, whatever it then brings to light.
  const [was, is] = [look, after].map(({ findings }) => weightOf(findings.filter(({ type }) => type === 'glyphs')));
  if (was - is > Math.max(REFLOW_GAIN, was / 3) && stepsIn(after).length <= stepsIn(look).length) return false;
  const [opened, net] = [openedSteps(look, after), stepsIn(look).length - stepsIn(after).length];
  return opened > 0 && net < Math.min(opened * 3, CLEAR_NET_STEPS);
}

/** Whether lengths may be making up for each other. A lossy design hides how cleanly an edit has worked. */
function isTangled(look: Look, attempt: Attempt | undefined): boolean {
  const lossy = look.limits.level === 'lossy';
  if (attempt && !lossy && !isMessy(look, attempt)) return false;
  return stepsIn(attempt?.after ?? look).length >= (attempt && !lossy ? TANGLED_STEPS : 1);
}

/**
 * Whether a search for one edit would be a waste of time before that for a set. A clear sideways step needs one: it may take
 * another alignment, or a width at which lines break elsewhere.
 */
function startsWithSet(look: Look, step: FindingOf<'step'>): boolean {
  const isLinear = (step.axis === 'y' || isSlight(look, step)) && !isLineHeight(step);
  return look.limits.level === 'lossy' && isLinear && stepsIn(look).length >= TANGLED_STEPS;
}
