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

/** One spelling for a selector as the author, a minifier or the browser writes it. Framework scoping is left out. */
export function normalise(selector: string): string {
  if (/^[.#]?[a-z][\w-]*$/.test(selector) && !selector.startsWith('.svelte-')) return selector;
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

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Matches what a source selector may be compiled to. In a CSS module, each class gains a prefix, a suffix or both. */
export function patternOf(selector: string, isModule: boolean): RegExp {
  const escaped = escapeRegExp(selector).replaceAll(WILDCARD, '[^ >+~:]*');
  return new RegExp(
    `^${isModule ? escaped.replace(/\\\.([\w-]+)/g, '\\.(?:[\\w-]*(?:_|--))?$1(?:(?:_|--)[\\w-]*)?') : escaped}$`,
  );
}

export function classesIn(selector: string): string[] {
  return [...selector.matchAll(/\.((?:\\.|[\w\u0080-\uffff-])+)/g)].map(([, name]) => name.replace(/\\(.)/g, '$1'));
}

/** Whether a normalised selector can match an element, judged by names alone. */
export function mayMatch(selector: string, element: ElementName, ancestors: readonly ElementName[]): boolean {
  const parts = selector.replace(/(?<!\\)(\([^()]*\)|\[[^\]]*\])/g, '').split(/(?<!\\)([ >+~])/);
  const fits = (compound: string, { tag, id, classes }: ElementName): boolean =>
    (/^[a-z][\w-]*/.exec(compound)?.[0] ?? tag) === tag &&
    (/(?<!\\)#([\w-]+)/.exec(compound)?.[1] ?? id) === id &&
    classesIn(compound).every((name) => classes.includes(name));
  const above = parts.filter((_, index) => index % 2 === 0 && /^[ >]$/.test(parts[index + 1] ?? ''));
  return fits(parts[parts.length - 1], element) && above.every((compound) => ancestors.some((one) => fits(compound, one)));
}
