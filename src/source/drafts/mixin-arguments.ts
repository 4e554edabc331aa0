import type { Draft } from '../../model/styles.js';
import { parseColour } from '../css/colours.js';
import { expand, longhandsOf } from '../css/shorthands.js';
import type { Block, Declaration } from '../css/tree.js';
import { sameValue } from '../css/values.js';
import { splitList } from '../css/words.js';
import { recolouring } from '../preprocessor/derived-colours.js';
import { selectorsOf, type BuiltRule } from '../trace/built-sheet.js';
import type { Use } from './definitions.js';
import { rewrites } from './rewrite.js';
import { effectsOfValue, replaceValue } from './variable-effects.js';
import { writingAt, type Request } from './writing.js';

/** Drafts that correct the argument from which a mixin made a declaration: `@include font-size(1.25rem)`. */
export function argumentDrafts(request: Request, { sheet, built, settings }: Use): Draft[] {
  const rule = sheet.built.ruleOf(built);
  const block = sheet.blockOf(rule, request.change.site.element)?.node;
  const scope = block && request.repo.isEditable(block.file) ? sheet.scopes.around({ block }) : undefined;
  if (!block || !scope) return [];
  const [setting] = settings;
  const part = expand(built.property, built.value).get(setting.property) ?? built.value;
  return argumentsIn(block).flatMap((argument) => {
    const before = scope.valueOf(argument) ?? '';
    const isWhole = sameValue(before, built.value);
    if (!isWhole && !sameValue(before, part)) return [];
    const target = { declaration: argument, property: isWhole ? built.property : setting.property };
    const fed = rulesFrom(sheet.built.rules, rule).flatMap(({ declarations }) =>
      declarations.filter((one) => {
        if (one === built) return true;
        const source = sheet.sourceOf(one, longhandsOf(one.property)[0])?.node;
        return !source || sheet.scopes.compile(source) === undefined;
      }),
    );
    return rewrites(writingAt(request, argument, scope), target, isWhole ? settings : [setting]).map(
      ({ values, ...rewrite }): Draft => {
        const after = scope.evaluate(rewrite.suggested, argument) ?? [...values.values()][0];
        const [from, to] = [parseColour(before), parseColour(after)];
        const substitute =
          from && to ? recolouring(from, to, scope.files) : (_: string, value: string) => replaceValue(value, before, after);
        const effects = fed.flatMap((one) => effectsOfValue(sheet, one, substitute(one.property, one.value)));
        return { ...rewrite, property: target.property, confidence: 'medium', effects };
      },
    );
  });
}

/** A rule, and the nested ones that follow it. */
function rulesFrom(rules: BuiltRule[], rule: BuiltRule): BuiltRule[] {
  const [selector] = selectorsOf(rule.block);
  const end = rules.findIndex(
    (other) =>
      other.index > rule.index &&
      !selectorsOf(other.block).some((one) => one.startsWith(selector) && !/[\w-]/.test(one.charAt(selector.length))),
  );
  return rules.slice(rule.index, end < 0 ? undefined : end);
}

function argumentsIn(block: Block): Declaration[] {
  return block.children.flatMap((call) => {
    if (call.kind !== 'block' || call.name !== 'include' || call.bodyStart !== undefined) return [];
    const text = block.file.text.slice(call.start, call.end);
    const open = text.indexOf('(') + 1;
    return (open > 0 ? splitList(text.slice(open, text.lastIndexOf(')')), ',;') : []).map((word): Declaration => {
      const keyword = /^[$@][\w-]+\s*:\s*/.exec(word.text)?.[0].length ?? 0;
      const [start, end] = [call.start + open + word.start + keyword, call.start + open + word.end];
      return {
        kind: 'declaration',
        block,
        property: '',
        value: word.text.slice(keyword),
        flags: '',
        start,
        valueStart: start,
        valueEnd: end,
        end,
      };
    });
  });
}
