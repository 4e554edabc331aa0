import { distance } from 'fastest-levenshtein';

/** A sentence offering the names that `wrong` may be a misspelling of, or '' where none is close. */
export function didYouMean(wrong: string, names: readonly string[]): string {
  const limit = Math.max(2, Math.ceil(wrong.length / 3));
  const nearest = names
    .map((name) => ({ name, edits: distance(wrong.toLowerCase(), name.toLowerCase()) }))
    .filter(({ edits }) => edits <= limit)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3);
  return nearest.length ? ` Did you mean ${nearest.map(({ name }) => `"${name}"`).join(' or ')}?` : '';
}
