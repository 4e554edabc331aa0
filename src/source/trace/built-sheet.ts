import { diffArrays } from 'diff';
import type { LiveSheet } from '../../model/styles.js';
import { parseOutline, type Sheet } from '../css/parse.js';
import { normalise, resolveSelectors } from '../css/selectors.js';
import { ancestryOf, declarationsOf, type Block, type Declaration } from '../css/tree.js';
import { groupBy } from '../lists.js';
import { lazy, memoByObject } from '../memo.js';
import { SourceFile } from '../repo/source-file.js';

/** What the browser makes one rule of: a style rule's first declarations, or a later run of them between nested rules. */
export interface BuiltRule {
  block: Block;
  /** The selector as written, or '&' for a later run. */
  selector: string;
  readonly declarations: Declaration[];
  /** Its place in the sheet's rules. */
  index: number;
}

/** The at-rules whose style rules a browser keeps. */
const GROUPING = /^(media|supports|layer|container|scope|starting-style)$/;

/** Rules that differ between the text and the browser; past this, the text is not that of the sheet. */
const MAX_DROPPED_RULES = 5000;

/** A sheet's text as the page received it, parsed. */
export class BuiltSheet {
  readonly rules: BuiltRule[];

  private readonly byBlock = lazy(() => groupBy(this.rules, ({ block }) => block));

  /** The rules under each of their full selectors. */
  readonly bySelector = lazy(() => {
    const pairs = this.rules.flatMap((rule) => selectorsOf(rule.block).map((selector) => ({ selector, rule })));
    return new Map([...groupBy(pairs, ({ selector }) => selector)].map(([key, group]) => [key, group.map(({ rule }) => rule)]));
  });

  constructor(readonly root: Sheet) {
    this.rules = rulesOf(root);
  }

  static of(sheet: string | SourceFile): BuiltSheet {
    return parseBuilt(typeof sheet === 'string' ? SourceFile.of('', sheet) : sheet);
  }

  ruleOf(declaration: Declaration): BuiltRule {
    return this.byBlock()
      .get(declaration.block)
      ?.find(({ declarations }) => declarations.includes(declaration)) as BuiltRule;
  }

  /** The declarations of the rules whose text passes a test, which spares parsing the others. */
  declarationsWhere(test: (body: string) => boolean): Declaration[] {
    return this.rules.flatMap((rule) =>
      test(rule.block.file.text.slice(rule.block.bodyStart, rule.block.end)) ? rule.declarations : [],
    );
  }

  /** For each live rule, its rule in the text. */
  readonly align = memoByObject(({ rules: live }: LiveSheet): (BuiltRule | undefined)[] => {
    const [ours, theirs] = [this.rules, live].map((rules) => rules.map(({ selector }) => keyOf(selector)));
    const changes = diffArrays(ours, theirs, { maxEditLength: MAX_DROPPED_RULES }) ?? [];
    const aligned: (BuiltRule | undefined)[] = [];
    let next = 0;
    for (const [index, { added, removed, count }] of changes.entries()) {
      // A run that gives way to one of equal length is the browser's respelling of the same rules.
      const respelt = added && changes[index - 1]?.removed && changes[index - 1].count === count;
      const start = respelt ? next - count : next;
      if (!removed)
        for (let step = 0; step < count; step++) aligned.push(added && !respelt ? undefined : this.rules[start + step]);
      if (!added) next += count;
    }
    return aligned;
  });
}

const parseBuilt = memoByObject((file: SourceFile) => new BuiltSheet(parseOutline(file)));

/** Names and combinators alone, which no respelling changes much. */
function keyOf(selector: string): string {
  return (/[\\A-Z(]/.test(selector) ? normalise(selector) : selector).replace(/[^\w.#>+~-]+/g, '');
}

export const selectorsOf = memoByObject((block: Block): string[] => {
  const outer = block.parent ? selectorsOf(block.parent) : [];
  return block.name === '' ? resolveSelectors(block.prelude, outer) : outer;
});

export function conditionsOf(block: Block): Block[] {
  return ancestryOf(block).filter(({ name }) => /^(media|supports|container)$/.test(name));
}

function rulesOf(block: Block, rules: BuiltRule[] = [], nested = false): BuiltRule[] {
  if (block.isLeaf) {
    const declarations = lazy(() => declarationsOf(block));
    const selector = block.name === '' ? block.prelude : '&';
    if (block.name === '' || (nested && declarations().length > 0))
      rules.push({
        block,
        selector,
        index: rules.length,
        get declarations() {
          return declarations();
        },
      });
    return rules;
  }
  const open = (selector: string): BuiltRule => rules[rules.push({ block, selector, declarations: [], index: rules.length }) - 1];
  let current = block.name === '' ? open(block.prelude) : undefined;
  const inRule = nested || block.name === '';
  for (const node of block.children) {
    if (node.kind === 'declaration') {
      if (inRule) (current ??= open('&')).declarations.push(node);
    } else if (node.name === '' || GROUPING.test(node.name)) {
      current = undefined;
      rulesOf(node, rules, inRule);
    }
  }
  return rules;
}
