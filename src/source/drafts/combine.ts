import type { Draft, Drafts } from '../../model/styles.js';
import { editsOverlap } from '../apply-edits.js';
import { zipAlternatives } from '../../model/lists.js';

export function declined(...notes: string[]): Drafts {
  return { drafts: [], notes };
}

export function outdated(note: string): Drafts {
  return { ...declined(note), stale: true };
}

/** Joins the drafts for separate declarations into drafts that make all the changes together. */
export function combine(parts: Drafts[]): Drafts {
  const notes = [...new Set(parts.flatMap((part) => part.notes))];
  if (parts.some(({ stale }) => stale)) return { drafts: [], notes, stale: true };
  const open = parts.filter(({ follows }) => !follows);
  if (open.length === 0) return { drafts: [], notes, follows: parts[0]?.follows };
  const rows = zipAlternatives(open.map(({ drafts }) => drafts));
  const clash = (row: Draft[]): boolean =>
    row.flatMap(({ edits }) => edits).some((edit, _, all) => all.some((other) => editsOverlap(edit, other)));
  return { drafts: rows.filter((row) => !clash(row)).map(join), notes };
}

function join(row: Draft[]): Draft {
  if (row.length === 1) return row[0];
  const distinct = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  const listed = (key: 'property' | 'current' | 'suggested'): string =>
    distinct(row.map((draft) => draft[key]))
      .filter(Boolean)
      .join(', ');
  return {
    ...row[0],
    property: listed('property'),
    current: listed('current'),
    suggested: listed('suggested'),
    edits: distinct(row.flatMap(({ edits }) => edits)),
    effects: distinct(row.flatMap(({ effects }) => effects)),
  };
}
