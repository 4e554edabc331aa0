import type { Edit } from '../../model/report.js';
import type { Setting } from '../../model/styles.js';
import {
  collapseBox,
  expand,
  longhandsOf,
  ownLonghand,
  partOf,
  shorthandOf,
  slotsOf,
  type Shorthand,
} from '../css/shorthands.js';
import type { Declaration } from '../css/tree.js';
import { substituteVariables } from '../css/values.js';
import { wordsOf, type Word } from '../css/words.js';
import { zipAlternatives } from '../../model/lists.js';
import { choicesFor } from './choices.js';
import { isStop, stopsIn, withStop } from './gradient-stops.js';
import { insertions } from './insert.js';
import { valueEdit } from './spelling.js';
import { compiled, resolved, type Choice, type Rewrite, type Writing } from './writing.js';

/** A declaration to edit. For a variable or a mixin's argument, `property` is the one that it feeds. */
export interface Target {
  declaration: Declaration;
  property: string;
  /** The compiled value, which tells what a word is where the source does not. */
  built?: string;
}

/** Ways to give the settings their values inside one declaration. */
export function rewrites(writing: Writing, target: Target, asked: Setting[]): Rewrite[] {
  const { declaration, property } = target;
  const settings = asked.map((setting) => ({
    ...setting,
    property: ownLonghand(property, setting.property) ?? setting.property,
  }));
  const shorthand = shorthandOf(property);
  const slots = slotWordsOf(writing, target);
  const overriding = (): Rewrite[] =>
    writing.defines || declaration.property !== property
      ? []
      : insertions(writing, declaration.block, declaration, settings, declaration.flags);
  if (!slots) return overriding();
  if (settings.some(isStop)) return stopRewrites(writing, target, slots, settings);

  const sharers = (name: string): string[] =>
    longhandsOf(property).filter((other) =>
      slots.has(name)
        ? slots.get(other) === slots.get(name)
        : shorthand?.kind === 'line'
          ? partOf(other) === partOf(name)
          : other === name,
    );
  const known = new Map<string, Choice[]>();
  const lists = settings.map((setting) => {
    const written = slots.get(setting.property)?.text ?? '';
    return known.getOrInsertComputed(`${written} ${setting.to}`, () => choicesFor(writing, setting, written));
  });
  const rows = zipAlternatives(lists).map((row) => new Map(settings.map((setting, index) => [setting.property, row[index]])));
  const isWhole = (row: Map<string, Choice>): boolean =>
    [...row].every(([name, choice]) => sharers(name).every((other) => row.get(other)?.text === choice.text));
  const widened = (row: Map<string, Choice>): Map<string, Choice> =>
    new Map([...row].flatMap(([name, choice]) => sharers(name).map((other) => [other, choice] as const)));
  const write = (row: Map<string, Choice>): Rewrite =>
    finish(
      declaration,
      row,
      isWhole(row) ? inPlace(declaration.value, shorthand, slots, row) : expanded(declaration.value, shorthand, slots, row),
    );

  if (rows.every(isWhole)) return rows.map(write);
  // The sides that share a word may all be wrong, with only some of them showing.
  const agree = [...Map.groupBy(settings, ({ property: name }) => slots.get(name) ?? partOf(name)).values()].every((group) =>
    group.every(({ to }) => to === group[0].to),
  );
  const shared = agree ? [write(widened(rows[0]))] : [];
  const exact = shorthand?.kind === 'box' ? rows.map(write) : overriding();
  return [...exact.slice(0, 1), ...shared, ...exact.slice(1)];
}

/** The written word behind each longhand; undefined where the value cannot be taken apart. */
export function slotWordsOf(
  writing: Writing,
  { declaration: { value }, property, built }: Target,
): Map<string, Word> | undefined {
  const shorthand = shorthandOf(property);
  if (!shorthand) return new Map([[property, { text: value, start: 0, end: value.length }]]);
  const words = wordsOf(value);
  const builtWords = wordsOf(built ?? '');
  const meanings = words.map(({ text }, index) => {
    const aligned = builtWords.length === words.length ? builtWords[index].text : undefined;
    return (
      resolved(writing, text) ??
      (aligned && substituteVariables(aligned, writing.change.variables)) ??
      compiled(writing, text) ??
      aligned ??
      text
    );
  });
  const isList = (meaning: string, index: number): boolean =>
    wordsOf(meaning).length > 1 && !(shorthand.kind === 'font' && index > 0);
  if (meanings.some(isList) || (built && builtWords.length > words.length && words.length === 1)) return undefined;
  const slots = slotsOf(shorthand, meanings);
  if (!slots || (shorthand.kind === 'font' && !slots.has('font-size'))) return undefined;
  const family = (index: number): Word => ({
    text: value.slice(words[index].start),
    start: words[index].start,
    end: value.length,
  });
  return new Map(
    [...slots].flatMap(([name, index]) =>
      index in words ? [[name, name === 'font-family' ? family(index) : words[index]] as const] : [],
    ),
  );
}

function stopRewrites(
  writing: Writing,
  { declaration, property, built }: Target,
  slots: Map<string, Word>,
  settings: Setting[],
): Rewrite[] {
  const image = slots.get('background-image');
  const stops = settings.map((setting) => (image && isStop(setting) ? stopsIn(writing, image, setting) : []));
  if (stops.some((alike) => alike.length === 0)) return [];
  return zipAlternatives(settings.map((setting, index) => choicesFor(writing, setting, stops[index][0].text))).flatMap((row) => {
    const spans = stops
      .flatMap((alike, index) => alike.map((stop) => ({ ...stop, text: row[index].text })))
      .sort((a, b) => a.start - b.start);
    const rewrite = finish(declaration, new Map([['background-image', row[0]]]), spans);
    const before = expand(property, built ?? '').get('background-image');
    const emitted =
      expand(property, compiled(writing, rewrite.suggested) ?? '').get('background-image') ||
      (before && settings.reduce((value, setting, index) => withStop(value, setting, row[index].emitted), before));
    return emitted ? [{ ...rewrite, values: new Map([['background-image', emitted]]) }] : [];
  });
}

function inPlace(value: string, shorthand: Shorthand | undefined, slots: Map<string, Word>, row: Map<string, Choice>): Word[] {
  const isMissing = [...row.keys()].some((name) => !slots.has(name));
  if (isMissing && (shorthand?.kind === 'line' || value === 'none')) {
    const texts = (shorthand?.longhands ?? []).flatMap(
      (name) => row.get(name)?.text ?? (value === 'none' ? undefined : slots.get(name)?.text) ?? [],
    );
    return [{ text: [...new Set(texts)].join(' '), start: 0, end: value.length }];
  }
  const spans = [...row].map(([name, { text }]): Word => {
    const word = slots.get(name);
    if (word) return { ...word, text };
    const size = slots.get('font-size');
    if (!size) return { text: ` ${text}`, start: value.length, end: value.length };
    return name === 'line-height'
      ? { text: `/${text}`, start: size.end, end: size.end }
      : { text: `${text} `, start: size.start, end: size.start };
  });
  return [...new Map(spans.map((span) => [`${span.start} ${span.text}`, span])).values()].sort(
    (a, b) => a.start - b.start || a.end - b.end,
  );
}

function expanded(value: string, shorthand: Shorthand | undefined, slots: Map<string, Word>, row: Map<string, Choice>): Word[] {
  const sides = (shorthand?.longhands ?? []).map((name) => row.get(name)?.text ?? slots.get(name)?.text ?? '');
  return [{ text: collapseBox(sides, wordsOf(value).length).join(' '), start: 0, end: value.length }];
}

function finish(declaration: Declaration, row: Map<string, Choice>, spans: Word[]): Rewrite {
  const { value, property, valueStart, block } = declaration;
  const suggested = spans.reduceRight((text, span) => text.slice(0, span.start) + span.text + text.slice(span.end), value);
  const edits: Edit[] = declaration.bare
    ? [valueEdit(declaration, { text: suggested, start: 0, end: value.length })]
    : spans.map((span) => valueEdit(declaration, span));
  const [first] = row.values();
  return {
    ...block.file.placeOf(valueStart),
    property,
    current: value,
    suggested,
    value: first.value,
    token: [...row.values()].find(({ token }) => token)?.token,
    edits,
    values: new Map([...row].map(([name, { emitted }]) => [name, emitted])),
  };
}
