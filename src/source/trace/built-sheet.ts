import { diffArrays } from 'diff';
import type { LiveSheet } from '../../model/styles.js';
import { parseOutline, type Sheet } from '../css/parse.js';
import { normalise, resolveSelectors } from '../css/selectors.js';
import { ancestryOf, declarationsOf, type Block, type Declaration } from '../css/tree.js';
import { lazy, memoByObject } from '../../model/memo.js';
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

  private readonly byBlock = lazy(() => Map.groupBy(this.rules, ({ block }) => block));

  /** The rules under each of their full selectors. */
  readonly bySelector = lazy(() => {
    const index = new Map<string, BuiltRule[]>();
    for (const rule of this.rules)
      for (const selector of fullSelectors(rule.block)) index.getOrInsertComputed(selector, () => []).push(rule);
    return index;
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
    if (live.length === this.rules.length && live.every(({ selector }, index) => isAlike(selector, this.rules[index].selector)))
      return this.rules;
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

function isAlike(a: string, b: string): boolean {
  return a === b || keyOf(a) === keyOf(b);
}

/** Names and combinators alone, which no respelling changes much. */
function keyOf(selector: string): string {
  return (/[\\A-Z(]/.test(selector) ? normalise(selector) : selector).replace(/[^\w.#>+~-]+/g, '');
}

export const selectorsOf: (block: Block) => string[] = memoByObject(fullSelectors);

function fullSelectors({ parent, name, prelude }: Block): string[] {
  const outer = parent ? selectorsOf(parent) : [];
  return name === '' ? resolveSelectors(prelude, outer) : outer;
}

export function conditionsOf(block: Block): Block[] {
  return ancestryOf(block).filter(({ name }) => /^(media|supports|container)$/.test(name));
}

/** A rule whose declarations are left unparsed until they are asked for. */
class LeafRule implements BuiltRule {
  readonly selector: string;
  private parsed?: Declaration[];

  constructor(
    readonly block: Block,
    readonly index: number,
  ) {
    this.selector = block.name === '' ? block.prelude : '&';
  }

  get declarations(): Declaration[] {
    return (this.parsed ??= declarationsOf(this.block));
  }
}

function rulesOf(block: Block, rules: BuiltRule[] = [], nested = false): BuiltRule[] {
  if (block.isLeaf) {
    if (block.name === '' || (nested && declarationsOf(block).length > 0)) rules.push(new LeafRule(block, rules.length));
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
