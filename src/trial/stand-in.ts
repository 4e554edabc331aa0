import { MIN_GAIN } from '../fixes/layout/solve.js';
import type { Finding } from '../look/types.js';
import type { Draft, Effect } from '../model/styles.js';
import { symptom } from './agenda.js';
import { nextKey, roundFirst } from './drafts.js';
import { attemptOf, type Attempt } from './gain.js';
import type { Repair } from './kept.js';
import { isSettled } from './rivals.js';
import { changeAt, lookWith, type Trial, type Workbench } from './workbench.js';

const NO_EDIT: Omit<Draft, 'effects' | 'value'> = {
  file: '',
  line: 0,
  column: 0,
  property: '',
  current: '',
  suggested: '',
  confidence: 'low',
  edits: [],
};

/**
 * Makes in the page the change that a step needs, where no source can be edited for it, as in a dependency's rule. All that the step
 * has pushed along would otherwise be reported as wrong too, and be patched to make up for it.
 */
export async function attemptStandIn(bench: Workbench, state: Repair, finding: Finding): Promise<Attempt | undefined> {
  const look = state.final;
  const { refused, notes = [] } = state.explanations.get(symptom(look, finding)) ?? {};
  if (finding.type !== 'step' || !refused || !notes.length || performance.now() > bench.until) return undefined;
  const { site } = await changeAt(bench, refused.knob);
  if (site.kind !== 'rule') return undefined;
  const [candidate = refused] = roundFirst(refused, 0, look.limits.level);
  const { knob, from, to, slack } = candidate;
  const settings = knob.properties.map((property) => ({ property, from, to, slack }));
  const effects = knob.properties.map((property): Effect => ({
    kind: 'rule',
    sheet: site.sheet.id,
    rule: site.rule,
    property,
    value: to,
  }));
  const trial: Trial = { key: nextKey(), candidate, settings, notes, draft: { ...NO_EDIT, value: to, effects } };
  const after = await lookWith(bench, trial);
  return isSettled(finding, look, after) ? attemptOf([trial], look, after, MIN_GAIN, finding) : undefined;
}
