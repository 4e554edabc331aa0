import type { Effect } from '../../model/styles.js';
import { parseColour } from '../css/colours.js';
import { sheetsOf } from '../css/parse.js';
import { expand, longhandsOf } from '../css/shorthands.js';
import { descendantsOf, isVariable, type Declaration } from '../css/tree.js';
import { isLiteral, sameValue } from '../css/values.js';
import { joinWords, wordsOf } from '../css/words.js';
import { recolouring, timesWritten } from '../preprocessor/derived-colours.js';
import type { Scope } from '../preprocessor/scope.js';
import type { Repository } from '../repo/repository.js';
import { kindOfName, kindOfProperty } from '../tokens/kinds.js';
import type { TracedSheet } from '../trace/traced-sheet.js';

/** A new value for a Sass or Less variable, and the built declaration at which the old one was seen to be wrong. */
export interface Redefinition {
  scope: Scope;
  definition: Declaration;
  text: string;
  seenAt: Declaration;
}

const MAY_USE_VARIABLES = /\.(scss|less|vue|svelte|astro)$/i;

/** All that a redefinition changes in a sheet, and the files that use the variable but are built into other sheets. */
export function variableEffects(
  repo: Repository,
  sheet: TracedSheet,
  redefinition: Redefinition,
): { effects: Effect[]; untried: string[] } {
  const { scope, definition, text } = redefinition;
  const [before, after] = [scope.valueOf(definition), scope.evaluate(text, definition)];
  if (before === undefined || after === undefined) return { effects: [], untried: [] };
  const colour = parseColour(before);
  // A colour that is written once can only have come from there, which saves parsing a framework.
  const isUnique = colour !== undefined && timesWritten(scope.files, colour) === 1;
  const values = new Map(recognised(sheet, redefinition, before, after, isUnique));
  const untried = new Set<string>();
  for (const [source, own] of usersOf(repo, sheet, scope, definition, isUnique)) {
    const value = own.valueOf(source, new Map([[definition, text]]));
    const outputs = sheet.outputsOf(source);
    if (outputs.length === 0 && own !== scope) untried.add(source.block.file.path);
    if (value !== undefined) for (const built of outputs) values.set(built, value);
  }
  return { effects: [...values].flatMap(([built, value]) => effectsOfValue(sheet, built, value)), untried: [...untried] };
}

export function effectsOfValue(sheet: TracedSheet, built: Declaration, value: string): Effect[] {
  const [before, after] = [built.value, value].map((one) => expand(built.property, one));
  const changed = new Map([...after].filter(([longhand, part]) => !sameValue(before.get(longhand) ?? '', part)));
  return sheet.effectsOf(built, after.size > 0 || sameValue(built.value, value) ? changed : new Map([[built.property, value]]));
}

/** The source declarations that a definition feeds, also in other entry files, each with its scope. */
function usersOf(
  repo: Repository,
  sheet: TracedSheet,
  scope: Scope,
  definition: Declaration,
  ownFilesOnly: boolean,
): [Declaration, Scope][] {
  const dependents = scope
    .definitions()
    .filter((other) => /[$@]/.test(other.value) && scope.inputsOf(other.value, other).includes(definition));
  const names = new RegExp(
    `[$@{-](${[definition, ...dependents].map(({ property }) => RegExp.escape(property.slice(1))).join('|')})(?![\\w-])`,
  );
  const inScope = scope.files.filter((file) => !(ownFilesOnly && repo.ownerOf(file)) && names.test(file.text));
  const elsewhere = repo
    .search(MAY_USE_VARIABLES, (text) => names.test(text))
    .filter((file) => !scope.files.includes(file) && repo.rank(file.path) <= 1);
  return [...inScope, ...elsewhere].flatMap((file) => {
    const own = inScope.includes(file) ? scope : sheet.scopes.of(file);
    return sheetsOf(repo, file)
      .flatMap((root) => descendantsOf(root))
      .flatMap((node): [Declaration, Scope][] =>
        node.kind === 'declaration' &&
        !isVariable(node) &&
        /[$@]/.test(node.value) &&
        own.inputsOf(node.value, node).includes(definition)
          ? [[node, own]]
          : [],
      );
  });
}

/** The built declarations that hold the old value, and whose source is a mixin, a loop or out of reach. */
function recognised(
  sheet: TracedSheet,
  { scope, definition, seenAt }: Redefinition,
  before: string,
  after: string,
  isUnique: boolean,
): [Declaration, string][] {
  const [from, to] = [parseColour(before), parseColour(after)];
  const kindOf = (property: string): string | undefined =>
    property.startsWith('--') ? kindOfName(property, false) : kindOfProperty(property);
  const substitute =
    from && to
      ? recolouring(from, to, scope.files)
      : (property: string, value: string): string =>
          kindOf(property) === kindOf(seenAt.property) ? replaceValue(value, before, after) : value;
  const rivals = scope
    .definitions()
    .filter((other) => other !== definition && isLiteral(other.value) && sameValue(other.value, before));
  const hasRival = rivals.some((other) => from !== undefined || kindOfName(other.property, false) === kindOf(seenAt.property));
  const isFed = (built: Declaration): boolean => {
    if (isUnique || built === seenAt) return true;
    if (hasRival && built.property !== seenAt.property) return false;
    const source = sheet.sourceOf(built, longhandsOf(built.property)[0])?.node;
    return !source || sheet.scopes.compile(source) === undefined;
  };
  // Recolouring a whole rule's text tells cheaply whether it is worth parsing.
  const digits = before.replace(/^-?0?|[a-z%]+$/g, '');
  const mayHold = (body: string): boolean =>
    from && to
      ? substitute('', body) !== body || /--[\w-]+:\s*[\d.]+[, ]+\d/.test(body)
      : body.includes(wordsOf(before).length > 1 ? '' : digits);
  return sheet.built
    .declarationsWhere(mayHold)
    .map((built): [Declaration, string] => [built, substitute(built.property, built.value)])
    .filter(([built, value]) => value !== built.value && isFed(built));
}

/** Replaces a whole value, or each word of it that equals `before`. */
export function replaceValue(value: string, before: string, after: string): string {
  if (sameValue(value, before)) return after;
  const words = wordsOf(value).map(({ text }) => text);
  return words.some((word) => sameValue(word, before))
    ? joinWords(words.map((word) => (sameValue(word, before) ? after : word)))
    : value;
}
