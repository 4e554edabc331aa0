import type { Setting } from '../../model/styles.js';
import { formatLike, parseColour, parseStoredColour } from '../css/colours.js';
import { parseQuantity } from '../css/numbers.js';
import { shadowDistance, shadowsOf } from '../css/shadows.js';
import { isLiteral, sameValue, weightOf } from '../css/values.js';
import { splitList } from '../css/words.js';
import { uniqueBy } from '../../model/lists.js';
import { bestToken, tokensInScope } from '../tokens/in-scope.js';
import { kindOfProperty } from '../tokens/kinds.js';
import { colourChoices } from './colour-choices.js';
import { numberChoices } from './number-choices.js';
import { MAX_CHOICES, type Choice, type Writing } from './writing.js';

/** Ways to write a setting's value in place of `written`, which is '' for a new one. Each has a different value; the likeliest is first. */
export function choicesFor(writing: Writing, setting: Setting, written: string): Choice[] {
  const colour = setting.property.startsWith('--') ? parseStoredColour(setting.to) : parseColour(setting.to);
  const quantity = parseQuantity(setting.property === 'font-weight' ? weightOf(setting.to) : setting.to);
  // A token that holds a literal is a definition, and stays one.
  const place = writing.defines && isLiteral(written) && written ? { ...writing, literalsOnly: true } : writing;
  const all = colour
    ? colourChoices(place, setting, colour, written)
    : quantity
      ? numberChoices(place, setting, quantity, written)
      : otherChoices(place, setting, written);
  return uniqueBy(all, ({ value }) => value).slice(0, MAX_CHOICES);
}

function otherChoices(writing: Writing, { property, to, slack }: Setting, written: string): Choice[] {
  const kind = kindOfProperty(property);
  const firstOf = (list: string): string => splitList(list)[0]?.text ?? '';
  const fits = (value: string): boolean =>
    kind === 'shadow'
      ? to !== 'none' && shadowDistance(value, to) <= slack
      : kind === 'font-family' && sameValue(firstOf(value), firstOf(to));
  const usable = bestToken(
    writing,
    tokensInScope(writing).filter(({ value }) => fits(value)),
    kind,
    false,
    0,
  );
  const text = kind === 'shadow' ? shadowText(to, written) : kind === 'font-family' ? familyText(to, written) : to;
  const literal = { text, emitted: text, value: to };
  if (!usable) return [literal];
  const value = kind === 'shadow' && shadowDistance(usable.value, to) ? usable.value : to;
  return [{ text: usable.token.reference, emitted: usable.emitted, value, token: usable.token }, literal];
}

/** Words that keep their value keep their spelling. */
function shadowText(to: string, written: string): string {
  const old = shadowsOf(written).flat();
  const spell = (word: string): string => {
    const colour = parseColour(word);
    return old.find((one) => sameValue(one, word)) ?? (colour ? formatLike(colour, old.find(parseColour) ?? '') : word);
  };
  return (
    shadowsOf(to)
      .map((words) => words.map(spell).join(' '))
      .join(', ') || 'none'
  );
}

/** A new first family keeps the author's fallbacks and quotes. */
function familyText(to: string, written: string): string {
  const [, ...fallbacks] = isLiteral(written) && !to.includes(',') ? splitList(written) : [];
  const family = written.includes("'") && !to.includes("'") ? to.replaceAll('"', "'") : to;
  return [family, ...fallbacks.map(({ text }) => text).filter((text) => !sameValue(text, to))].join(', ');
}
