import type { Finding, Look } from '../look/types.js';
import { agenda, identity, symptom } from './agenda.js';

const VISITS_PER_FINDING = 3;
/** With this many symptoms waiting, each step gets a quick search before any gets a thorough one. */
const CROWDED = 6;

export interface Turn {
  finding: Finding;
  symptom: string;
  quick: boolean;
  /** Whether no font is waiting to be tried. Text in the wrong size would be made up for with the spacing around it. */
  typeset: boolean;
}

/** Decides which finding is worked on next, from how the earlier ones went. */
export class Turns {
  /** How many turns have ended with an edit. */
  kept = 0;
  private readonly visits = new Map<string, number>();
  /** For each symptom that resisted, how many edits had been kept by then. */
  private readonly resisted = new Map<string, number>();
  /** The steps for which a quick search found nothing. Most are gone by the time that the other findings are mended. */
  private readonly postponed = new Set<string>();

  next(look: Look, wanted: (finding: Finding) => boolean): Turn | undefined {
    const open = agenda(look)
      .filter((finding) => wanted(finding) && (this.visits.get(identity(finding)) ?? 0) < VISITS_PER_FINDING)
      .map((finding) => ({ finding, symptom: symptom(look, finding) }));
    const untried = open.filter((one) => !this.resisted.has(one.symptom));
    const size = ({ finding }: (typeof open)[number]): number => (finding.type === 'step' ? Math.abs(finding.step) : 0);
    const fresh = untried.find((one) => !this.postponed.has(one.symptom));
    // What resisted gets another turn once other edits have cleared the view.
    const chosen =
      fresh ??
      untried.toSorted((a, b) => size(b) - size(a)).at(0) ??
      open.find((one) => (this.resisted.get(one.symptom) ?? 0) < this.kept);
    if (!chosen) return undefined;
    const crowded = look.limits.level !== 'lossy' && new Set(untried.map((one) => one.symptom)).size >= CROWDED;
    const quick = crowded && fresh?.finding.type === 'step';
    const name = identity(chosen.finding);
    this.visits.set(name, (this.visits.get(name) ?? 0) + (quick ? 0.5 : 1));
    return { ...chosen, quick, typeset: !untried.some(({ finding }) => finding.type === 'glyphs') };
  }

  end(turn: Turn, kept: boolean): void {
    if (kept) this.kept++;
    else if (turn.quick) this.postponed.add(turn.symptom);
    else this.resisted.set(turn.symptom, this.kept);
  }
}
