import type { Change, Setting } from '../../model/styles.js';
import { colourDistance, hexOf, parseColour } from '../css/colours.js';
import { formatQuantity, measure, parseQuantity } from '../css/numbers.js';
import { shadowDistance } from '../css/shadows.js';
import { sameValue, weightOf } from '../css/values.js';
import { splitList } from '../css/words.js';
import { ROUNDING_LEVELS } from '../drafts/colour-choices.js';
import { distanceCost, FINEST_PX } from '../drafts/round-numbers.js';
import { unitsFor } from '../drafts/writing.js';

/** What a value comes to, and what its distance from the setting costs; undefined beyond the slack, or where it changes nothing. */
export function nearness(
  change: Change,
  { property, from, to, slack }: Setting,
  value: string,
): { value: string; cost: number } | undefined {
  const result = (resolved: string, cost: number): { value: string; cost: number } | undefined =>
    cost < Infinity && resolved !== from ? { value: resolved, cost } : undefined;
  const [colour, wanted] = [parseColour(value), parseColour(to)];
  // The browser and this module may round an oklch() colour to neighbouring levels.
  if (wanted)
    return (
      colour &&
      result(
        hexOf(colour),
        distanceCost(colourDistance(colour, wanted), slack + ROUNDING_LEVELS * (value.startsWith('ok') ? 2 : 1)),
      )
    );
  const target = parseQuantity(property === 'font-weight' ? weightOf(to) : to);
  if (target) {
    const quantity = measure(
      property === 'font-weight' ? weightOf(value) : value,
      target.unit === 'px' ? unitsFor(change, property) : {},
    );
    if (!quantity || (quantity.unit !== target.unit && quantity.amount !== 0)) return undefined;
    const cost = distanceCost(quantity.amount - target.amount, Math.max(slack, target.unit === 'px' ? FINEST_PX : 0.001));
    return result(formatQuantity({ ...quantity, unit: target.unit }), cost);
  }
  if (property === 'box-shadow') return result(value, distanceCost(shadowDistance(value, to), slack));
  const first = (list: string): string => (property === 'font-family' ? (splitList(list)[0]?.text ?? '') : list);
  return result(to, sameValue(first(value), first(to)) ? 0 : Infinity);
}
