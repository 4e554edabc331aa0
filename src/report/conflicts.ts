import type { Footprint } from '../model/outcome.js';
import type { Edit, Patch } from '../model/report.js';
import { editsOverlap } from '../source/apply-edits.js';
import type { Conflict } from './schema.js';

const MAX_CHECKS = 20;

/** Equal patches of a run, taken together. */
export interface Proposal {
  patch: Patch;
  /** With files relative to the root of the git repository. */
  edits: Edit[];
  askedBy: { check: string; index: number; footprint?: Footprint }[];
}

export interface PassingCheck {
  id: string;
  footprint: Footprint;
}

/** The proposals that want different text in one place. None of them can be trusted over the others. */
export function disagreements(proposals: Proposal[]): Map<Proposal, Conflict> {
  const placed = proposals
    .flatMap((proposal) => proposal.edits.map((edit) => ({ proposal, edit })))
    .sort((a, b) => compareEdits(a.edit, b.edit));
  const rivals = new Map<Proposal, Set<Proposal>>();
  const oppose = (a: Proposal, b: Proposal): unknown => rivals.set(a, (rivals.get(a) ?? new Set<Proposal>()).add(b));

  for (const [index, a] of placed.entries()) {
    for (let next = index + 1; next < placed.length; next++) {
      const b = placed[next];
      const sameStart = compareEdits(a.edit, b.edit) === 0;
      const overlap = editsOverlap(a.edit, b.edit);
      // In this order, nothing further on can reach back into `a`.
      if (!sameStart && !overlap) break;
      const rivalInsertions =
        !a.edit.oldText &&
        !b.edit.oldText &&
        a.edit.newText !== b.edit.newText &&
        a.proposal.patch.property === b.proposal.patch.property;
      if (a.proposal === b.proposal || !(overlap || rivalInsertions)) continue;
      oppose(a.proposal, b.proposal);
      oppose(b.proposal, a.proposal);
    }
  }
  return new Map([...rivals].map(([proposal, others]) => [proposal, disagreement([...others])]));
}

function disagreement(rivals: Proposal[]): Conflict {
  const wanted = [...new Set(rivals.map(({ patch }) => patch.suggested))].slice(0, 3).join(' or ');
  const checks = new Set(rivals.flatMap(({ askedBy }) => askedBy.map(({ check }) => check)));
  return {
    reason: 'disagreement',
    message: `Another check wants ${wanted} in the same place. Give each its own rule or media query.`,
    checks: [...checks].slice(0, MAX_CHECKS),
  };
}

/** The proposals that would change elements which a passing check showed, under the same cascade. */
export function reliedOn(proposals: Proposal[], passing: PassingCheck[]): Map<Proposal, Conflict> {
  const reach = (proposal: Proposal): Footprint[] => proposal.askedBy.flatMap(({ footprint }) => footprint ?? []);
  const shownBy = new Map<number, PassingCheck[]>();
  for (const { paths } of proposals.flatMap(reach)) for (const path of paths) shownBy.set(path, []);
  for (const check of passing) for (const path of check.footprint.paths) shownBy.get(path)?.push(check);

  const conflicts = new Map<Proposal, Conflict>();
  for (const proposal of proposals) {
    const checks = new Set<string>();
    for (const { paths, minWidth, maxWidth } of reach(proposal)) {
      for (const path of paths) {
        if (checks.size >= MAX_CHECKS) break;
        for (const { id, footprint } of shownBy.get(path) ?? []) {
          if (footprint.minWidth <= maxWidth && minWidth <= footprint.maxWidth) checks.add(id);
        }
      }
    }
    if (!checks.size) continue;
    conflicts.set(proposal, {
      reason: 'passing-check',
      message: 'A passing check relies on the current value. Narrow the rule, or update the other design.',
      checks: [...checks].slice(0, MAX_CHECKS),
    });
  }
  return conflicts;
}

export function compareEdits(a: Omit<Edit, 'oldText' | 'newText'>, b: Omit<Edit, 'oldText' | 'newText'>): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}
