import type { Setting } from '../../model/styles.js';
import { COLOUR_LITERAL, colourDistance, parseColour } from '../css/colours.js';
import { callOf, splitList, wordsOf, type Word } from '../css/words.js';
import { resolved, type Writing } from './writing.js';

/** Colours as the values of `background-image` stand for one stop of its gradient. */
export function isStop({ property, from }: Setting): boolean {
  return property === 'background-image' && parseColour(from) !== undefined;
}

/** The written colours of the stops that have the setting's. */
export function stopsIn(writing: Writing, image: Word, setting: Setting): Word[] {
  const shift = (offset: number) => (word: Word) => ({ text: word.text, start: offset + word.start, end: offset + word.end });
  const argumentsOf = ({ text, start }: Word): Word[] => {
    const call = callOf(text);
    return call?.name.endsWith('gradient') ? splitList(call.inner).map(shift(start + call.name.length + 1)) : [];
  };
  const wordsIn = ({ text, start }: Word): Word[] => wordsOf(text).map(shift(start));
  return wordsIn(image)
    .flatMap(argumentsOf)
    .flatMap(wordsIn)
    .filter(({ text }) => isFrom(resolved(writing, text) ?? '', setting));
}

/** A built gradient with another colour at the stop. */
export function withStop(image: string, setting: Setting, colour: string): string {
  return image.replace(COLOUR_LITERAL, (text) => (isFrom(text, setting) ? colour : text));
}

function isFrom(text: string, { from }: Setting): boolean {
  const [colour, wanted] = [parseColour(text), parseColour(from)];
  return colour !== undefined && wanted !== undefined && colourDistance(colour, wanted) <= 1;
}
