import type { Draft, Drafts, Setting } from '../../model/styles.js';
import { winnerOf } from '../css/shorthands.js';
import { declarationsOf, type Block } from '../css/tree.js';
import { findTags } from '../markup/find-tags.js';
import { attributeStyles, inlineStyles } from '../markup/tag-styles.js';
import { combine, declined } from './combine.js';
import { emptyRuleDrafts } from './empty-rules.js';
import { insertions, NEVER_INSERTED } from './insert.js';
import { rewrites } from './rewrite.js';
import { writingAt, type Request, type Rewrite } from './writing.js';

/** Drafts for an element's `style` attribute, its JSX style object, or its presentation attributes. */
export async function markupDrafts(request: Request, kind: 'inline' | 'attribute'): Promise<Drafts> {
  const { repo, change } = request;
  const { element } = change.site;
  const isLacking =
    kind === 'inline' && !change.settings.some(({ property }) => element.attributes.style?.includes(property.split('-')[0]));
  const inRule = isLacking ? emptyRuleDrafts(request) : [];
  if (inRule.length > 0 || (isLacking && !element.attributes.style)) return { drafts: inRule, notes: [] };
  const found = findTags(repo, element, [element.twinIndex]);
  if (!found) return declined(`The markup of ${element.selector} was not found in the repository.`);
  const [tag] = found.tags;
  const block = kind === 'inline' ? await inlineStyles(tag) : attributeStyles(tag);
  const place = `${tag.file.path}:${tag.file.placeOf(tag.start).line}`;
  if (!block) return declined(`The style of ${element.selector} is not written at ${place}; a script may set it.`);
  const groups = Map.groupBy(change.settings, ({ property }) => winnerOf(declarationsOf(block), property));
  return combine(
    [...groups.values()].map((settings) => {
      const drafts = rewritesIn(request, block, settings, kind).map(({ values, ...rewrite }): Draft => {
        const effects = [...values].map(([property, value]) => ({ kind, twins: found.twins, property, value }));
        return { ...rewrite, confidence: found.confidence, effects };
      });
      return drafts.length > 0
        ? { drafts, notes: [] }
        : declined(`${settings[0].property} is not written out at ${place}, and should be ${settings[0].to}.`);
    }),
  );
}

function rewritesIn(request: Request, block: Block, settings: Setting[], kind: 'inline' | 'attribute'): Rewrite[] {
  const declarations = declarationsOf(block);
  const declaration = winnerOf(declarations, settings[0].property);
  if (!declaration) {
    if (kind === 'attribute' || settings.some(({ property }) => NEVER_INSERTED.test(property))) return [];
    const anchor = declarations.findLast((one) => one.block === block);
    return insertions(writingAt(request, { block, start: block.start }), block, anchor, settings);
  }
  if (declaration.bare === 'expression' || /[{<]/.test(declaration.value)) return [];
  const writing = { ...writingAt(request, declaration), literalsOnly: kind === 'attribute' };
  // An attribute's bare number is in px.
  const unitless = (text: string): string =>
    kind === 'attribute' && /^[\d.]+$/.test(declaration.value) ? text.replace(/px$/, '') : text;
  return rewrites(
    writing,
    { declaration, property: declaration.property },
    settings.map((one) => ({ ...one, from: unitless(one.from), to: unitless(one.to) })),
  );
}
