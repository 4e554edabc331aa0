import type { Winner } from './cascade.js';
import { twinsOf } from './elements.js';
import { rules } from './rules.js';

let tailwind: boolean | undefined;
export const usesTailwind = (): boolean =>
  (tailwind ??= rules.some((rule) => rule.parents.includes('@layer utilities') || rule.css.style[0]?.startsWith('--tw-')));

/** The class that a rule stands for, where it is a utility: one class, doing one thing. */
export function utilityOf({ rule, name, element }: Winner & { kind: 'rule' }): { owner: Element; className: string } | undefined {
  const [token, ...others] =
    rule.resolved.replace(/:(where|is)\(\.(dark|group|peer)\b[^)]*\)/g, '').match(/\.(?:\\.|[\w-])+/g) ?? [];
  const { style } = rule.css;
  const small = new Set([...style].filter((one) => !one.startsWith('--')).map((one) => one.split('-')[0])).size <= 2;
  const layered = rule.parents.some((parent) => parent.startsWith('@layer'));
  const looksLikeOne = layered
    ? rule.parents.includes('@layer utilities')
    : small && (style.getPropertyPriority(name) !== '' || usesTailwind());
  if (!token || others.length || !looksLikeOne) return undefined;
  for (const owner of [element, element.parentElement]) {
    const className = [...(owner?.classList ?? [])].find((one) => `.${CSS.escape(one)}` === token);
    if (owner && className) return { owner, className };
  }
  return undefined;
}

/** One element alone, and all that share its classes, as the instances of a component do. */
export function scopes(owner: Element): Element[][] {
  return twinsOf(owner).length > 1 ? [[owner], twinsOf(owner)] : [[owner]];
}
