import type { Draft } from '../../model/styles.js';
import { sheetsOf } from '../css/parse.js';
import { classesIn, mayMatch } from '../css/selectors.js';
import { isRepeated } from '../css/tree.js';
import { bestOf } from '../lists.js';
import { Scopes } from '../preprocessor/scopes.js';
import { STYLESHEET } from '../repo/file-kinds.js';
import { placementsOf } from '../trace/placements.js';
import { insertions, NEVER_INSERTED } from './insert.js';
import { writingAt, type Request } from './writing.js';

/** Drafts that fill a rule for one of the element's classes. A build drops a rule without declarations, so the page cannot name it. */
export function emptyRuleDrafts(request: Request): Draft[] {
  const { repo, change } = request;
  const { element } = change.site;
  if (change.settings.some(({ property }) => NEVER_INSERTED.test(property))) return [];
  const isOwn = (selector: string): boolean =>
    !/[:[+~\0]/.test(selector) &&
    classesIn(selector.split(/[ >]/).at(-1) ?? '').length > 0 &&
    mayMatch(selector, element, element.ancestors);
  const empty = repo
    .search(STYLESHEET, (text) => element.classes.some((name) => text.includes(`.${name}`)))
    .filter((file) => repo.rank(file.path) <= 1 && repo.isEditable(file))
    .flatMap((file) => sheetsOf(repo, file).flatMap((root) => placementsOf(root, () => undefined)))
    .filter(
      ({ declarations, conditions, wrapped, block }) =>
        declarations.length + conditions.length === 0 && !wrapped && !isRepeated(block),
    )
    .filter(({ selectors }) => selectors.length === 1 && isOwn(selectors[0]));
  // A rule with nothing in it was meant for declarations; one with rules in it may only be their namespace.
  const [first, second] = bestOf(empty, ({ block }) => (block.children.length === 0 ? 1 : 0));
  if (!first || second) return [];
  const { block } = first;
  const writing = writingAt(request, { block, start: block.start }, new Scopes(repo, '').around({ block }));
  const twins = Array.from({ length: element.twinCount }, (_, twin) => twin);
  return insertions(writing, block, undefined, change.settings).map(({ values, ...rewrite }) => ({
    ...rewrite,
    confidence: 'low',
    effects: [...values].map(([property, value]) => ({ kind: 'inline', twins, property, value })),
  }));
}
