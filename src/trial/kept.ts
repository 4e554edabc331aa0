import type { Candidate, Claim } from '../fixes/types.js';
import { stepsIn } from '../look/steps.js';
import type { Finding, Look } from '../look/types.js';
import { area } from '../model/geometry.js';
import type { Knob } from '../model/live.js';
import type { Setting } from '../model/styles.js';
import { identity } from './agenda.js';
import { openedSteps, type Attempt } from './gain.js';
import type { Trial, Workbench } from './workbench.js';

/** About what closing two steps takes off the mismatch. */
const DOUBTFUL_GAIN = 320;

/** A trial that was kept. */
export interface Fix extends Trial {
  /** The finding that led to it, and the node of the first one, where it took another fix's place. */
  aim: Finding;
  node: number;
  /** The nodes whose findings it mended. */
  mended: number[];
  before: number;
  after: number;
  /** How far it moved the end of the page. */
  heightChange: number;
  /** Whether it was tried together with others, and may help only with them. */
  inSet: boolean;
  /** Whether a later fix may have made it needless. */
  doubtful: boolean;
}

/** What is known about a symptom that got no patch. */
export interface Explanation {
  claim?: Claim;
  knob?: Knob;
  /** The likeliest change, where it is to a declaration that cannot be edited. */
  refused?: Candidate;
  notes: string[];
  follows?: string;
}

export interface Repair {
  fixes: Fix[];
  explanations: Map<string, Explanation>;
  /** The page with all fixes applied, as it is when this returns. */
  final: Look;
  outOfTime: boolean;
  /** Set where the page turned out to be older than its sources, and says where. */
  stale?: string;
}

/** Leaves an attempt's trials in the page, each in the place of the one that it replaces. */
export async function keep({ inPage }: Workbench, state: Repair, attempt: Attempt, finding: Finding): Promise<void> {
  const { trials, after, left } = attempt;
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
    if (trial.settings.every((one) => one.from === one.to || (look.limits.level !== 'exact' && changesNothing(one)))) {
      state.fixes = state.fixes.filter((one) => one !== replaced);
      continue;
    }
    await inPage.call('apply', trial.key, knob.id, trial.draft.effects);
    const fix: Fix = {
      ...trial,
      inSet: !alone,
      node: replaced?.node ?? (alone ? finding.node : knob.node),
      aim: finding,
      mended: [...new Set([...(replaced?.mended ?? []), ...mended])],
      before: replaced?.before ?? look.mismatch,
      after: left,
      doubtful: !!replaced || isDoubtful(finding, look, attempt),
      heightChange: alone ? (replaced?.heightChange ?? 0) + after.pair.page.height - look.pair.page.height : 0,
    };
    // A token reaches so far that it may be the real cause of colours that were patched before it.
    const token = trial.draft.defines ?? knob.properties[0].startsWith('--');
    for (const earlier of token ? state.fixes : []) earlier.doubtful ||= earlier.candidate.kind === kind;
    state.fixes = [...state.fixes.filter((one) => one !== replaced), fix];
  }
  state.final = after;
}

/** Whether a length has come back to where it started, or as near as makes no difference. */
function changesNothing({ property, from, to }: Setting): boolean {
  const [was, is] = [from, to].map((value) => (/^-?[\d.]+px$/.test(value) ? parseFloat(value) : NaN));
  return Math.abs(is - was) < (property === 'letter-spacing' ? 0.03 : property === 'font-size' ? 0.12 : 0.2);
}

function isDoubtful(finding: Finding, before: Look, { trials, after, left }: Attempt): boolean {
  // A strip of the wrong colour may be what a box of the wrong size leaves bare.
  if (finding.type !== 'step') {
    const owner = before.nodes.get(finding.node)?.visible ?? finding.rect;
    return !('piece' in finding) && area(finding.rect) < area(owner) / 4 && stepsIn(before).length > 0;
  }
  return trials.length > 1 ? !after.findings.length : before.mismatch - left < DOUBTFUL_GAIN || openedSteps(before, after) > 0;
}
