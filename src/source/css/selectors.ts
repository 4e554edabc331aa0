import selectorParser from 'postcss-selector-parser';
import type { ElementName } from '../../model/styles.js';
import { splitList } from './words.js';

/** Stands for the part of a selector that a compiler fills in. */
export const WILDCARD = '\0';

/** Svelte's class has another form under its development server. */
const SCOPE_CLASS = String.raw`\.((svelte|astro)-[a-z\d]+|(?<=[\w()\]]\.)s-[\w-]{12}(?![\w-]))`;
const SCOPING = new RegExp(
  String.raw`\[(data-v-|data-astro-cid-|_ngcontent|_nghost)[\w-]*\]|:where\(${SCOPE_CLASS}\)|${SCOPE_CLASS}`,
  'g',
);

const NAMES_ALONE = /^[a-z.#][\w.#-]*( [a-z.#][\w.#-]*)*$/;

/** One spelling for a selector as the author, a minifier or the browser writes it. Framework scoping is left out. */
export function normalise(selector: string): string {
  if (NAMES_ALONE.test(selector) && !/\.svelte-|.\.(astro|s)-/.test(selector)) return selector;
  return selector
    .replace(/\/\*[^]*?\*\//g, '')
    .replace(/\\([\da-f]{1,6})\s?/gi, (_, code: string) => `\\${String.fromCodePoint(Math.min(parseInt(code, 16), 0x10ffff))}`)
    .replace(SCOPING, '')
    .replace(/:(?:deep|global|slotted)\(([^()]*)\)/g, ' $1')
    .replace(/\s+/g, ' ')
    .replace(/ ?([>+~,=]) ?|([([]) | ([)\]])/g, '$1$2$3')
    .replace(/["']|\*(?=[.:#[])/g, '')
    .replace(/::(before|after|first-)/g, ':$1')
    .replace(/\((even|odd)\)/g, (_, name) => (name === 'even' ? '(2n)' : '(2n+1)'))
    .replace(/:nth-child\(1\)/g, ':first-child')
    .replace(/(?<=^|[ >+~,])[A-Z][A-Za-z\d]*/g, (tag) => tag.toLowerCase())
    .trim();
}

/** The full selectors of a rule that is nested in `parents`, or at the top level where there are none. */
export function resolveSelectors(prelude: string, parents: readonly string[]): string[] {
  const text = prelude.includes('{') ? prelude.replace(/#\{&\}/g, '&').replace(/[#@$]\{[^}]*\}/g, WILDCARD) : prelude;
  const own = text.includes(',') ? splitList(text).map((part) => part.text) : [text];
  if (parents.length === 0) return own.map(normalise);
  return parents.flatMap((parent) =>
    own.map((one) => normalise(one.includes('&') ? one.replaceAll('&', () => parent) : `${parent} ${one}`)),
  );
}

/** Matches what a source selector may be compiled to. In a CSS module, each class gains a prefix, a suffix or both. */
export function patternOf(selector: string, isModule: boolean): RegExp {
  const literal = (text: string): string =>
    text
      .split(/(\.[\w-]+)/)
      .map((part, at) =>
        isModule && at % 2 ? `\\.(?:[\\w-]*(?:_|--))?${part.slice(1)}(?:(?:_|--)[\\w-]*)?` : RegExp.escape(part),
      )
      .join('');
  return new RegExp(`^${selector.split(WILDCARD).map(literal).join('[^ >+~:]*')}$`);
}

/** The compounds of one selector, each with the combinator that follows it. */
function compoundsOf(selector: string): { nodes: selectorParser.Node[]; combinator: string }[] {
  const compounds = [{ nodes: [] as selectorParser.Node[], combinator: '' }];
  try {
    for (const node of selectorParser().astSync(selector).first.nodes) {
      const last = compounds[compounds.length - 1];
      if (node.type !== 'combinator') last.nodes.push(node);
      else last.combinator = node.value;
      if (node.type === 'combinator') compounds.push({ nodes: [], combinator: '' });
    }
  } catch {
    // Such a selector matches nothing in a browser either.
    return [];
  }
  return compounds;
}

/** The class names of a selector, unescaped. */
export function classesIn(selector: string): string[] {
  if (/^\.[\w-]+$/.test(selector)) return [selector.slice(1)];
  return compoundsOf(selector).flatMap(({ nodes }) => nodes.flatMap((node) => (node.type === 'class' ? node.value : [])));
}

/** Whether a selector can match an element, judged by names alone. */
export function mayMatch(selector: string, element: ElementName, ancestors: readonly ElementName[]): boolean {
  const fits = (nodes: selectorParser.Node[], { tag, id, classes }: ElementName): boolean =>
    nodes.every(({ type, value = '' }) =>
      type === 'tag' ? value === tag : type === 'id' ? value === id : type !== 'class' || classes.includes(value),
    );
  const compounds = compoundsOf(selector);
  const above = compounds.filter(({ combinator }) => combinator === ' ' || combinator === '>');
  const subject = compounds.at(-1);
  return (
    subject !== undefined && fits(subject.nodes, element) && above.every(({ nodes }) => ancestors.some((one) => fits(nodes, one)))
  );
}
