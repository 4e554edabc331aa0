import { longhandsOf, expand, ownLonghand, winnerOf } from '../css/shorthands.js';
import type { Declaration } from '../css/tree.js';
import { isLiteral, sameValue } from '../css/values.js';
import { memoByObject } from '../../model/memo.js';
import { conditionsOf, selectorsOf, type BuiltRule } from './built-sheet.js';
import type { Placement } from './placements.js';

/** A source declaration's value as it is compiled; undefined where that cannot be told. */
export type Compile = (source: Declaration) => string | undefined;

/** How well a source block explains a built rule; -Infinity where it cannot be its source. */
export function likeness(placement: Placement, rule: BuiltRule, compile: Compile): number {
  const selectors = selectorsOf(rule.block);
  const shared = selectors.filter(placement.matches).length;
  if (shared === 0) return -Infinity;
  const own = placement.declarations.filter(({ property }) => !property.includes('{') && property !== 'composes');
  const verdicts = own.map((source) =>
    Math.max(...longhandsOf(source.property).map((name) => agreement(source, rule, name, compile))),
  );
  const agreeing = verdicts.filter((verdict) => verdict > 0);
  // Under a generated class, the declarations are all that tells one component from another.
  const anonymous = placement.selectors.every((one) => !/[\w]/.test(one.replace(/:[\w-]+/g, '')) && one.includes('\0'));
  if (anonymous && (agreeing.length < own.length * 0.75 || !verdicts.includes(1))) return -Infinity;
  const content =
    agreeing.reduce((sum, verdict) => sum + verdict, 0) / Math.max(own.length + rule.declarations.length - agreeing.length, 1);
  const sameList = shared === selectors.length && shared === placement.selectors.length;
  return conditionScore(placement, rule) + (sameList ? 1 : 0) + 4 * content;
}

/** 1 where a source declaration gives a longhand the value that it has in the rule, 0.5 where it may, and else 0. */
export function agreement(source: Declaration, rule: BuiltRule, longhand: string, compile: Compile): number {
  const setters = rule.declarations.filter((built) => built.property === source.property);
  const built = setters.at(-1) ?? winnerOf(rule.declarations, longhand);
  if (!built) return 0;
  const value = isLiteral(source.value) && source.bare !== 'expression' ? source.value : compile(source);
  if (value === undefined) return 0.5;
  if (setters.some((one) => sameValue(value, one.value))) return 1;
  const ours = expand(source.property, value).get(ownLonghand(source.property, longhand) ?? longhand);
  const theirs = expand(built.property, built.value).get(ownLonghand(built.property, longhand) ?? longhand);
  if (ours !== undefined && theirs !== undefined && sameValue(ours, theirs)) return 1;
  // Minifiers rewrite functions, keywords and lists in ways that are not worth following.
  const isPlain =
    ours !== undefined &&
    theirs !== undefined &&
    isLiteral(ours) &&
    isLiteral(theirs) &&
    !/[ ,]/.test(ours.replace(/\(.*\)/, ''));
  return isPlain ? 0 : 0.25;
}

function conditionScore({ conditions, wrapped }: Placement, rule: BuiltRule): number {
  const built = builtConditions(rule);
  if (built.length === 0) return conditions.length > 0 ? -Infinity : wrapped ? -1 : 0;
  if (conditions.length === 0) return wrapped ? 0 : -Infinity;
  const text = conditions.join(' ');
  if (/[$@]|\(--/.test(text)) return 0;
  return essenceOf(text) === essenceOf(built.join(' ')) ? 1 : -3;
}

const builtConditions = memoByObject((rule: BuiltRule) => conditionsOf(rule.block).map(({ prelude }) => prelude));

/** The numbers and values of a condition, which survive a change to range syntax. */
function essenceOf(condition: string): string {
  const text = condition
    .toLowerCase()
    .replace(/min-|>=?/g, ' above ')
    .replace(/max-|<=?/g, ' below ');
  return (text.match(/[\d.]+|[a-z]+/g) ?? [])
    .filter((word) => !/^(and|only|screen|all)$/.test(word))
    .sort()
    .join();
}
