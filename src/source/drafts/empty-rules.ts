import type { Draft, Effect } from '../../model/styles.js';
import { sheetsOf } from '../css/parse.js';
import { classesIn, mayMatch } from '../css/selectors.js';
import { ancestryOf, isRepeated } from '../css/tree.js';
import { bestOf } from '../../model/lists.js';
import { Scopes } from '../preprocessor/scopes.js';
import { STYLESHEET } from '../repo/file-kinds.js';
import type { SourceFile } from '../repo/source-file.js';
import { conditionsOf, selectorsOf, type BuiltRule } from '../trace/built-sheet.js';
import { placementsOf, type Placement } from '../trace/placements.js';
import { textFilterFor } from '../trace/text-filter.js';
import type { TracedSheet } from '../trace/traced-sheet.js';
import { insertions, NEVER_INSERTED } from './insert.js';
import { writingAt, type Request } from './writing.js';

/** A style rule that opens with no declaration. Plain CSS without one need not be parsed. */
const BARE_RULE = /(^|[;{}])[^@;{}]*\{((\s|\/\*[^*]*\*\/)*\}|[^;{}]*\{)/;

/**
 * Drafts that fill one of the element's rules in the sheet's sources, in place of adding to `host`. A build drops a rule without
 * declarations, so the page cannot name it; its selector is tried at the host's place in the cascade.
 */
export function emptyRuleDraftsBeside(
  request: Request,
  sheet: TracedSheet,
  host: BuiltRule,
): { drafts: Draft[]; leads: boolean } | undefined {
  const [selector] = selectorsOf(host.block);
  const isNested = !host.block.isLeaf || ancestryOf(host.block).filter(({ name }) => name === '').length > 1;
  if (isNested || conditionsOf(host.block).length > 0 || selectorsOf(host.block).some((one) => /:(:|before|after)/.test(one)))
    return undefined;
  const block = sheet.blockOf(host, request.change.site.element)?.node;
  const files = ((block && sheet.scopes.around({ block })) ?? sheet.scope())?.files ?? (block ? [block.file] : []);
  // A scoped block's selectors reach fewer elements than they seem to.
  const found = emptyRuleIn(
    request,
    files.filter(({ path }) => STYLESHEET.test(path) && !path.includes('.module.')),
  );
  if (!found) return undefined;
  const drafts = fill(request, found, sheet.scopes, (values) =>
    sheet.effectsOn(host, values).map((effect) => ({ ...effect, selector: found.selectors[0] })),
  );
  // One with rules in it may only be their namespace, and yields to a rule that names the element as well.
  return { drafts, leads: found.block.children.length === 0 || classesIn(subjectOf(selector)).length === 0 };
}

/** The same where the page names no rule to go by, so that the values are tried on the element's twins. */
export function emptyRuleDrafts(request: Request): Draft[] {
  const { repo, change } = request;
  const found = emptyRuleIn(
    request,
    repo.search(STYLESHEET, () => true).filter(({ path }) => repo.rank(path) <= 1),
  );
  const twins = Array.from({ length: change.site.element.twinCount }, (_, twin) => twin);
  return found
    ? fill(request, found, new Scopes(repo, ''), (values) =>
        [...values].map(([property, value]) => ({ kind: 'inline', twins, property, value })),
      )
    : [];
}

/** The one rule without declarations that is meant for the element. */
function emptyRuleIn({ repo, change }: Request, files: SourceFile[]): Placement | undefined {
  if (change.settings.some(({ property }) => NEVER_INSERTED.test(property))) return undefined;
  const { element } = change.site;
  const names = [element, ...element.ancestors].flatMap(({ id, classes }) => (id ? [id, ...classes] : classes));
  const mayHold = textFilterFor(names.filter((name) => /^[a-z_][\w-]*$/i.test(name)));
  const isOwn = (selector: string): boolean =>
    !/[:[+~*\0]/.test(selector) && /[.#]/.test(selector) && mayMatch(selector, element, element.ancestors);
  const empty = files
    .filter((file) => (!file.path.endsWith('.css') || BARE_RULE.test(file.text)) && mayHold(file) && repo.isEditable(file))
    .flatMap((file) => sheetsOf(repo, file).flatMap((root) => placementsOf(root, () => undefined)))
    .filter(
      ({ declarations, conditions, wrapped, block }) =>
        declarations.length + conditions.length === 0 && !wrapped && !isRepeated(block),
    )
    .filter(({ selectors }) => selectors.length === 1 && isOwn(selectors[0]));
  // A rule with nothing in it was meant for declarations; one with rules in it may only be their namespace.
  const best = bestOf(empty, ({ block, selectors }) =>
    block.children.length === 0 ? 1 : /[.#]/.test(subjectOf(selectors[0])) ? 0 : -Infinity,
  );
  return best.length === 1 ? best[0] : undefined;
}

function subjectOf(selector: string): string {
  return selector.split(/[ >]/).at(-1) ?? '';
}

function fill(
  request: Request,
  { block }: Placement,
  scopes: Scopes,
  effectsOf: (values: Map<string, string>) => Effect[],
): Draft[] {
  const writing = writingAt(request, { block, start: block.start }, scopes.around({ block }));
  return insertions(writing, block, undefined, request.change.settings).map(({ values, ...rewrite }) => ({
    ...rewrite,
    confidence: 'low',
    effects: effectsOf(values),
  }));
}
