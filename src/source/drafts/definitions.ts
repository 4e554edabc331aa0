import type { Drafts, Setting } from '../../model/styles.js';
import { hexOf, hslOf, parseColour, parseStoredColour, rgbDistance, shiftHsl } from '../css/colours.js';
import { formatNumber, measure } from '../css/numbers.js';
import { expand, longhandsOf } from '../css/shorthands.js';
import type { Declaration } from '../css/tree.js';
import { isLiteral, sameValue } from '../css/values.js';
import { wordsOf } from '../css/words.js';
import { derivationsFrom } from '../preprocessor/derived-colours.js';
import type { Scope } from '../preprocessor/scope.js';
import { kindOfName, kindOfProperty } from '../tokens/kinds.js';
import type { TracedSheet } from '../trace/traced-sheet.js';
import { isStop, stopsIn } from './gradient-stops.js';
import { rewrites, slotWordsOf } from './rewrite.js';
import { variableEffects } from './variable-effects.js';
import { unitsFor, writingAt, type Request, type Rewrite } from './writing.js';

/** A built declaration that is to change, and its source where one was found. */
export interface Use {
  sheet: TracedSheet;
  built: Declaration;
  source?: Declaration;
  settings: Setting[];
}

const IS_REFERENCE = /^(#\{)?([\w-]+\.)?[$@][\w-]+\}?$/;
const MAX_DEFINITIONS = 2;
const MAX_VALUES = 2;

/** Drafts that correct the Sass or Less variable behind a declaration. */
export function definitionDrafts(request: Request, use: Use): Drafts {
  const { repo, change } = request;
  const result: Drafts = { drafts: [], notes: [] };
  const feed = feedOf(request, use);
  if (!feed) return result;
  const open = feed.inputs.filter((one) => repo.isEditable(one.block.file) && !change.patchedVariables.includes(one.property));
  const edited = open
    .map((definition) => ({ definition, all: redefine(request, use, feed, definition) }))
    .filter(({ all }) => all.length > 0);
  for (const { definition, all } of edited.slice(0, MAX_DEFINITIONS)) {
    for (const { values: _, ...rewrite } of all) {
      const { effects, untried } = variableEffects(repo, use.sheet, {
        scope: feed.scope,
        definition,
        text: rewrite.suggested,
        seenAt: use.built,
      });
      result.drafts.push({
        ...rewrite,
        defines: definition.property,
        confidence: feed.written && untried.length === 0 ? 'high' : 'medium',
        effects,
      });
      const others = untried.slice(0, 3).join(', ') + (untried.length > 3 ? ` and ${untried.length - 3} more` : '');
      if (others) result.notes.push(`${definition.property} is also used in ${others}, where a new value was not tried.`);
    }
  }
  return result;
}

/** The variable being patched from which a declaration's value is computed. */
export function followedVariable(request: Request, use: Use): string | undefined {
  const patched = request.change.patchedVariables;
  const feed = patched.length > 0 ? feedOf(request, use) : undefined;
  if (!feed) return undefined;
  if (feed.written !== undefined) return feed.inputs.find(({ property }) => patched.includes(property))?.property;
  const colour = parseStoredColour(builtPart(use));
  const derives = (definition: Declaration): boolean => {
    const base = parseColour(feed.scope.valueOf(definition) ?? '');
    return feed.inputs.includes(definition) || Boolean(base && colour && derivationsFrom(base, feed.scope.files)(colour));
  };
  return feed.scope.definitions().find((definition) => patched.includes(definition.property) && derives(definition))?.property;
}

/** The variables behind a value. Without `written`, the source does not show them, and they are those that hold the value. */
interface Feed {
  scope: Scope;
  written?: string;
  inputs: Declaration[];
}

export function feedOf(request: Request, use: Use): Feed | undefined {
  const { sheet, source, built, settings } = use;
  const scope = source ? sheet.scopes.around(source) : sheet.scope();
  if (!scope) return undefined;
  if (source) {
    const slots = slotWordsOf(writingAt(request, source, scope), {
      declaration: source,
      property: built.property,
      built: built.value,
    });
    const word = slots?.get(settings[0].property);
    const stop = word && isStop(settings[0]) ? stopsIn(writingAt(request, source, scope), word, settings[0]).at(0) : undefined;
    const written = (stop ?? word)?.text ?? source.value;
    if (isLiteral(written)) return undefined;
    const inputs = scope.inputsOf(written, source);
    if (scope.evaluate(written, source) !== undefined) return { scope, written, inputs };
    if (inputs.length > 0 && !request.repo.ownerOf(source.block.file)) return { scope, written, inputs };
  }
  const part = builtPart(use);
  const colour = parseStoredColour(part);
  const kind = built.property.startsWith('--') ? kindOfName(built.property, false) : kindOfProperty(settings[0].property);
  const holds = (definition: Declaration): boolean => {
    const value = scope.valueOf(definition) ?? '';
    const own = colour && parseColour(value);
    return colour
      ? own !== undefined && rgbDistance(own, colour) <= 0.5
      : sameValue(value, part) && kindOfName(definition.property, false) === kind;
  };
  return {
    scope,
    inputs: scope
      .definitions()
      .filter((one) => !request.repo.ownerOf(one.block.file) && holds(one))
      .reverse(),
  };
}

function builtPart({ built, settings }: Use): string {
  return isStop(settings[0]) ? settings[0].from : (expand(built.property, built.value).get(settings[0].property) ?? built.value);
}

function redefine(request: Request, use: Use, { scope, written }: Feed, definition: Declaration): Rewrite[] {
  const { built, settings, source } = use;
  const [setting] = settings;
  const value = scope.valueOf(definition);
  const isAlias = IS_REFERENCE.test(definition.value);
  if (value === undefined || (!isAlias && !isLiteral(definition.value))) return [];
  const writing = writingAt(request, definition, scope);
  // An alias may point at another token; a literal in its place belongs at the end of the chain, if the project owns that.
  const target = isAlias ? scope.resolve(definition.value, definition) : undefined;
  const keep = (all: Rewrite[]): Rewrite[] =>
    all.filter(({ token }) => token ?? !(target && request.repo.isEditable(target.block.file))).slice(0, MAX_VALUES);
  if (wordsOf(value).length > 1) {
    return sameValue(value, built.value)
      ? keep(rewrites(writing, { declaration: definition, property: built.property, built: built.value }, settings))
      : [];
  }
  const wanted = settings.every(({ to }) => to === setting.to) ? solveFor(request, value, builtPart(use), setting) : undefined;
  if (!wanted || !longhandsOf(built.property).includes(setting.property)) return [];
  const property = isStop(setting) ? 'background-color' : setting.property;
  const all = keep(rewrites(writing, { declaration: definition, property }, [{ ...wanted, property }]));
  if (written === undefined || !source) return all;
  return all.filter(({ suggested }) => {
    const result = scope.evaluate(written, source, new Map([[definition, suggested]]));
    return result !== undefined && isNear(request, result, setting);
  });
}

/** The variable's value that would give the setting's, assuming a proportion or, for a colour, a shift in lightness. */
function solveFor({ change }: Request, value: string, part: string, setting: Setting): Setting | undefined {
  const [own, from, to] = [parseColour(value), parseStoredColour(part), parseStoredColour(setting.to)];
  if (own && from && to) {
    const base = rgbDistance(own, from) <= 0.5 ? to : shiftHsl(to, { lightness: hslOf(own).l - hslOf(from).l });
    return { ...setting, from: hexOf(own), to: hexOf({ ...base, alpha: own.alpha === from.alpha ? to.alpha : own.alpha }) };
  }
  if (sameValue(value, part)) return setting;
  const [amount, before, after] = [value, setting.from, setting.to].map((text) =>
    measure(text, unitsFor(change, setting.property)),
  );
  if (!amount?.amount || !before?.amount || !after || amount.unit !== 'px') return undefined;
  const ratio = amount.amount / before.amount;
  return {
    ...setting,
    from: `${amount.amount}px`,
    to: `${formatNumber(after.amount * ratio)}px`,
    slack: setting.slack * Math.abs(ratio),
  };
}

function isNear({ change }: Request, result: string, { property, to, slack }: Setting): boolean {
  const [colour, wanted] = [parseStoredColour(result), parseStoredColour(to)];
  if (colour && wanted) return rgbDistance(colour, wanted) <= slack + 1.5;
  const [amount, target] = [result, to].map((text) => measure(text, unitsFor(change, property)));
  // A unit that depends on layout was scaled in proportion, and cannot be checked here.
  return amount && target && amount.unit === target.unit ? Math.abs(amount.amount - target.amount) <= slack + 0.05 : true;
}
