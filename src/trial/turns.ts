import { isPlaced } from '../look/locate.js';
import { stepsIn } from '../look/steps.js';
import type { Finding, Look } from '../look/types.js';
import { area } from '../model/geometry.js';
import { agenda, identity, leadingSteps, symptom } from './agenda.js';

const VISITS_PER_FINDING = 3;
/** With this many symptoms waiting, each step gets a quick search before any gets a thorough one. */
const CROWDED = 3;
const MISSES_BEFORE_SOURCE = 2;
const ABOUNDING = 24;

export interface Turn {
  finding: Finding;
  symptom: string;
  quick: boolean;
  /** Whether other steps have not had their turn yet, one of which may be this one's cause. */
  mayWait: boolean;
  /** Whether no font is waiting to be tried. Text in the wrong size would be made up for with the spacing around it. */
  typeset: boolean;
}

/** Whether none of the page's text is in a lossy design. Its small boxes are then held against other ones, and are left alone. */
function isAdrift({ limits, pieces }: Look): boolean {
  const lines = pieces.filter(({ line }) => line);
  return limits.level === 'lossy' && lines.length >= 3 && !lines.some(isPlaced);
}

function isLarge({ nodes, pair }: Look, { node }: Finding): boolean {
  return area(nodes.get(node)?.visible ?? pair.page) > area(pair.page) / 10;
}

/** Decides which finding is worked on next, from how the earlier ones went. */
export class Turns {
  /** How many turns have ended with an edit. */
  kept = 0;
  /** How many quick searches have found nothing clean since then. */
  private misses = 0;
  private readonly sources = new Set<string>();
  private readonly visits = new Map<string, number>();
  /** For each symptom that resisted, how many edits had been kept by then. */
  private readonly resisted = new Map<string, number>();
  /** The steps for which a first search found nothing clean. Most are gone by the time that the other findings are mended. */
  private readonly postponed = new Set<string>();

  next(look: Look, wanted: (finding: Finding) => boolean): Turn | undefined {
    const adrift = isAdrift(look);
    const open = agenda(look)
      .filter((finding) => !adrift || 'piece' in finding || isLarge(look, finding))
      .filter((finding) => wanted(finding) && (this.visits.get(identity(finding)) ?? 0) < VISITS_PER_FINDING)
      .map((finding) => ({ finding, symptom: symptom(look, finding) }));
    const untried = open.filter((one) => !this.resisted.has(one.symptom));
    // A step back to the page's own place is more often the end of what was pushed than a cause.
    const size = ({ finding }: (typeof open)[number]): number =>
      finding.type === 'step' ? Math.abs(finding.step) / (Math.abs(finding.after.offset) < 1 ? 3 : 1) : 0;
    const fresh = untried.find((one) => !this.postponed.has(one.symptom));
    const source = fresh?.finding.type === 'step' && this.source(look, untried);
    if (source) return { ...source, quick: false, mayWait: true, typeset: false };
    // What resisted gets another turn once other edits have cleared the view.
    const chosen =
      fresh ??
      untried.toSorted((a, b) => size(b) - size(a)).at(0) ??
      open.find((one) => (this.resisted.get(one.symptom) ?? 0) < this.kept);
    if (!chosen) return undefined;
    const first = look.limits.level !== 'lossy' && fresh?.finding.type === 'step' && !leadingSteps(look).includes(fresh.finding);
    const quick = first && new Set(untried.map((one) => one.symptom)).size >= CROWDED;
    const mayWait =
      first &&
      untried.some((one) => one.finding.type === 'step' && one.symptom !== chosen.symptom && !this.postponed.has(one.symptom));
    const name = identity(chosen.finding);
    this.visits.set(name, (this.visits.get(name) ?? 0) + (quick || mayWait ? 0.5 : 1));
    return { ...chosen, quick, mayWait, typeset: !untried.some(({ finding }) => finding.type === 'glyphs') };
  }

  /**
   * Where sideways steps abound, or quick searches keep failing, all may be echoes of one cause, which lies at or before the first
   * of them. That one gets a thorough search out of turn.
   */
  private source<T extends Pick<Turn, 'finding' | 'symptom'>>(look: Look, untried: T[]): T | undefined {
    const steps = stepsIn(look);
    const sideways = steps.filter(({ axis, step }) => axis === 'x' && Math.abs(step) >= 2);
    if (look.limits.level === 'lossy' || (this.misses < MISSES_BEFORE_SOURCE && sideways.length < ABOUNDING)) return undefined;
    const source = untried.find(({ finding }) => finding === (sideways[0] ?? steps[0]));
    if (!source || this.sources.has(source.symptom)) return undefined;
    this.sources.add(source.symptom);
    return source;
  }

  postpone(turn: Turn): void {
    if (turn.quick) this.misses++;
    this.postponed.add(turn.symptom);
  }

  defer(look: Look, waits: (finding: Finding) => boolean): void {
    for (const finding of look.findings.filter(waits)) this.postponed.add(symptom(look, finding));
  }

  end(turn: Turn, kept: boolean): void {
    if (kept) [this.kept, this.misses] = [this.kept + 1, 0];
    else this.resisted.set(turn.symptom, this.kept);
  }
}
