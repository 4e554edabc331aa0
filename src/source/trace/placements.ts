import { patternOf, resolveSelectors, WILDCARD } from '../css/selectors.js';
import { isVariable, ROOT, type Block, type Declaration } from '../css/tree.js';
import { lazy } from '../../model/memo.js';

/** A source block where it ends up: under its full selectors, with the declarations that mixins bring. */
export interface Placement {
  block: Block;
  selectors: string[];
  /** Whether a built selector is one of this block's. */
  matches: (selector: string) => boolean;
  /** The parameters of the enclosing media, supports and container rules. */
  conditions: string[];
  /** Inside a mixin call or the like, which may add conditions of its own. */
  wrapped: boolean;
  declarations: Declaration[];
}

/** The definition of a mixin (`name` or `.name`) or of a placeholder (`%name`). */
export type FindMixin = (name: string) => Block | undefined;

type Context = Pick<Placement, 'selectors' | 'conditions' | 'wrapped'> & { depth: number };

const CONDITION = /^(media|supports|container)$/;
const SILENT = /^(mixin|function|(-\w+-)?keyframes|font-face|page|property)$/;
const CONTROL = /^(if|else|each|for|while)$/;
const MAX_MIXIN_DEPTH = 6;
/** Nested selector lists multiply. */
const MAX_SELECTORS = 500;

function mixinNameOf({ name, prelude }: Block): string | undefined {
  if (name === 'extend') return /^%[\w-]+/.exec(prelude)?.[0];
  return name === 'include' ? /^(?:[\w-]+\.)?([.#]?[\w-]+)/.exec(prelude)?.[1] : undefined;
}

/** A script's styles stand under a generated class. */
export function placementsOf(root: Block, findMixin: FindMixin): Placement[] {
  const placements: Placement[] = [];
  const isModule =
    /\.module\.\w+$/.test(root.file.path) ||
    /<style[^>]*\bmodule\b[^>]*>$/.test(root.file.text.slice(Math.max(0, root.start - 200), root.start));

  function place(block: Block, context: Context): void {
    const { selectors, conditions, wrapped } = context;
    const patterns = lazy(() =>
      selectors.filter((one) => isModule || one.includes(WILDCARD)).map((one) => patternOf(one, isModule)),
    );
    const matches = (selector: string): boolean =>
      selectors.includes(selector) || patterns().some((pattern) => pattern.test(selector));
    const placement: Placement = { block, selectors, matches, conditions, wrapped, declarations: [] };
    if (selectors.length > 0) placements.push(placement);
    fill(placement, block, context);
  }

  function fill(placement: Placement, block: Block, context: Context): void {
    for (const node of block.children) {
      if (node.kind === 'declaration') {
        if (!isVariable(node)) placement.declarations.push(node);
      } else if (CONTROL.test(node.name)) {
        fill(placement, node, context);
      } else if (!SILENT.test(node.name)) {
        const name = context.depth < MAX_MIXIN_DEPTH ? mixinNameOf(node) : undefined;
        const mixin = name ? findMixin(name) : undefined;
        if (mixin) fill(placement, mixin, { ...context, depth: context.depth + 1 });
        if (node.bodyStart !== undefined) place(node, enter(node, context));
      }
    }
  }

  const generated = root.syntax === 'template' || root.syntax === 'object';
  place(root, {
    selectors: generated && root.prelude !== ROOT ? [`.${WILDCARD}`] : [],
    conditions: [],
    wrapped: false,
    depth: 0,
  });
  return placements;
}

function enter({ name, prelude, syntax }: Block, context: Context): Context {
  // CSS-in-JS attaches a bare pseudo-class to its parent.
  const attached = (syntax === 'template' || syntax === 'object') && prelude.startsWith(':') && context.selectors.length > 0;
  if (name === '')
    return {
      ...context,
      selectors: resolveSelectors(attached ? `&${prelude}` : prelude, context.selectors).slice(0, MAX_SELECTORS),
    };
  if (name === 'at-root')
    return { ...context, selectors: prelude ? resolveSelectors(prelude, prelude.includes('&') ? context.selectors : []) : [] };
  if (name === 'theme') return { ...context, selectors: [':root', ':host'] };
  if (name === 'utility') return { ...context, selectors: [`.${prelude}`], wrapped: true };
  if (CONDITION.test(name)) return { ...context, conditions: [...context.conditions, prelude] };
  return name === 'layer' ? context : { ...context, wrapped: true };
}
