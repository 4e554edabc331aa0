import type { Setting } from '../../model/styles.js';
import {
  colourDistance,
  formatAlpha,
  formatLike,
  hexOf,
  parseColour,
  parseStoredColour,
  rgbDistance,
  type Colour,
} from '../css/colours.js';
import { formatNumber } from '../css/numbers.js';
import { callOf, splitList } from '../css/words.js';
import { COLOUR_FUNCTIONS, formatColour } from '../preprocessor/evaluate.js';
import { bestToken, tokensInScope, type Usable } from '../tokens/in-scope.js';
import { kindOfProperty } from '../tokens/kinds.js';
import { compiled, resolved, type Choice, type Writing } from './writing.js';

/** Half a level is lost in rounding to 8 bits. */
export const ROUNDING_LEVELS = 0.51;

/** Ways to write a colour: the project's tokens, nearest first, and then literals. */
export function colourChoices(writing: Writing, setting: Setting, target: Colour, written: string): Choice[] {
  const slack = setting.slack + ROUNDING_LEVELS;
  const from = parseStoredColour(setting.from);
  const isNew = (colour: Colour): boolean => !from || colourDistance(colour, from) > ROUNDING_LEVELS;
  const current = parseStoredColour(written) ? written : (resolved(writing, written) ?? '');
  const isBare = !parseColour(current) && parseStoredColour(current) !== undefined;
  const sample = isBare || parseColour(written) ? current : writing.habits().colourSample();
  const plain = [0, 255]
    .map((level) => ({ r: level, g: level, b: level, alpha: target.alpha }))
    .filter((one) => rgbDistance(one, target) <= slack);
  const literals = [...plain, target].filter(isNew).map((colour): Choice => {
    const text = nameFor(writing, colour) ?? formatLike(colour, sample, setting.slack);
    return {
      text: isBare ? formatLike(colour, sample) : text,
      emitted: isBare ? formatLike(colour, sample) : text,
      value: hexOf(parseStoredColour(text) ?? colour),
    };
  });
  if (isBare || target.alpha === 0) return literals;
  const tokens = tokenChoices(writing, setting, target, slack).filter(({ value }) => isNew(parseColour(value) ?? target));
  return [...tokens, ...retuned(writing, written, target, slack), ...literals];
}

function nameFor({ at }: Writing, colour: Colour): string | undefined {
  const name = { '#ffffff': 'white', '#000000': 'black' }[hexOf(colour)];
  return name && at.block.file.text.includes(`: ${name};`) ? name : undefined;
}

function tokenChoices(writing: Writing, { property }: Setting, target: Colour, slack: number): Choice[] {
  const kind = kindOfProperty(property);
  const colours = tokensInScope(writing).flatMap((usable) => {
    const colour = parseColour(usable.value);
    return colour ? [{ usable, colour }] : [];
  });
  const pick = (fits: (colour: Colour) => boolean): { usable: Usable; colour: Colour }[] =>
    [
      ...Map.groupBy(
        colours.filter(({ colour }) => fits(colour)),
        ({ colour }) => hexOf(colour),
      ),
    ]
      .sort(([, [a]], [, [b]]) => colourDistance(a.colour, target) - colourDistance(b.colour, target))
      .flatMap(([hex, group]) => {
        const usable = bestToken(
          writing,
          group.map((one) => one.usable),
          kind,
          true,
          writing.habits().count(hex, kind),
        );
        return usable ? [{ usable, colour: group[0].colour }] : [];
      });
  const whole = pick((colour) => colourDistance(colour, target) <= slack).map(({ usable: { token, emitted }, colour }) => ({
    text: token.reference,
    emitted,
    value: hexOf(colour),
    token,
  }));
  if (target.alpha === 1) return whole;
  const faded = pick((colour) => colour.alpha === 1 && rgbDistance(colour, target) <= slack).flatMap(
    ({ usable: { token }, colour }) => {
      const alpha = Number(formatAlpha(target.alpha));
      const text = {
        'sass-variable': `rgba(${token.name}, ${alpha})`,
        'less-variable': `fade(${token.name}, ${formatNumber(alpha * 100)}%)`,
      }[token.kind as string];
      const result = { ...colour, alpha };
      return text && !writing.isCustomProperty ? [{ text, emitted: formatColour(result), value: hexOf(result), token }] : [];
    },
  );
  return [...whole, ...faded];
}

/** The author's own function with another amount: `darken($primary, 10%)` for `darken($primary, 20%)`. */
function retuned(writing: Writing, written: string, target: Colour, slack: number): Choice[] {
  const call = callOf(written);
  const apply = call && COLOUR_FUNCTIONS.get(call.name);
  const [first, second, third] = splitList(call?.inner ?? '');
  const base = apply && second && !third ? parseColour(compiled(writing, first.text) ?? '') : undefined;
  if (!call || !apply || !base) return [];
  const tries = Array.from({ length: 200 }, (_, step) => ({ step, colour: apply(base, step / 200) }));
  const cost = ({ step, colour }: (typeof tries)[number]): number => colourDistance(colour, target) + (step % 10 === 0 ? 0 : 1);
  const [best] = tries.filter(({ colour }) => colourDistance(colour, target) <= slack).sort((a, b) => cost(a) - cost(b));
  if (!best) return [];
  const amount = second.text.endsWith('%') ? `${best.step / 2}%` : String(best.step / 200);
  return [{ text: `${call.name}(${first.text}, ${amount})`, emitted: formatColour(best.colour), value: hexOf(best.colour) }];
}
