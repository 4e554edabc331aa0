import type { InPage } from '../capture/in-page.js';
import type { Candidate, Lab } from '../fixes/types.js';
import type { Finding, Look } from '../look/types.js';
import type { Knob } from '../model/live.js';
import type { Edit } from '../model/report.js';
import type { Change, Draft, Project, Setting } from '../model/styles.js';
import type { Sheets } from './sheets.js';

/** What a repair works with. */
export interface Workbench {
  inPage: InPage;
  lab: Lab;
  sheets: Sheets;
  project: Project;
  overlap(a: Edit, b: Edit): boolean;
  /** Captures the page as it is now and holds it against the design. */
  look(): Promise<Look>;
  /** The look without a finding, where a finer capture does not show it. */
  confirm(look: Look, finding: Finding): Promise<Look>;
  /** The `performance.now()` after which nothing new is begun. */
  until: number;
}

/** A source edit, ready to be tried. */
export interface Trial {
  /** Names its effects while they are in the page. */
  key: number;
  candidate: Candidate;
  settings: Setting[];
  draft: Draft;
  notes: string[];
  /** An earlier trial of the same declaration, whose change this one includes. */
  replaces?: Trial;
}

/** Whether a trial only stands in for an edit that the reader has to make. */
export const isStandIn = ({ draft }: Trial): boolean => !draft.edits.length;

/** The page with one more trial in it. It is left as it was. */
export async function lookWith(bench: Workbench, { key, candidate, draft }: Trial): Promise<Look> {
  await bench.inPage.call('apply', key, candidate.knob.id, draft.effects);
  const after = await bench.look();
  await bench.inPage.call('lift', key);
  return after;
}

export async function changeAt(
  { inPage, sheets }: Workbench,
  knob: Knob,
): Promise<Omit<Change, 'settings' | 'patchedVariables'>> {
  const { element, rule, utility, ...context } = await inPage.call('siteFacts', knob.id);
  const place = rule && { sheet: await sheets.get(rule.sheet), rule: rule.rule };
  if (utility) {
    const current = place && utility.className ? { ...place, className: utility.className } : undefined;
    return { ...context, site: { kind: 'utility', element, twins: utility.twins, current } };
  }
  return {
    ...context,
    site: place
      ? { kind: 'rule', element, ...place, only: rule.only }
      : { kind: knob.kind === 'inline' ? 'inline' : 'attribute', element },
  };
}
