import { paintsBox } from '../../look/pieces.js';
import type { Look } from '../../look/types.js';
import type { Knob } from '../../model/live.js';
import type { Level, RegionKind } from '../../model/report.js';
import { px } from '../restyle.js';
import type { Candidate } from '../types.js';
import { besideInRow } from './suspects.js';

/** The rules in which a zero clears the browser's spacing, for everything at once. */
const RESET = /^(\*|html\b|:root)/;
const MAX_CONTROL_HEIGHT_PX = 80;

/** A length that can be turned. */
export interface Dial {
  knob: Knob;
  px: number;
  /** The value in the author's own unit, so that an `em` keeps its meaning for each element that shares the rule. */
  at(px: number): string;
  /** Whether it sets apart sides that have one value today. */
  partial: boolean;
  /** The least and the most that it may be turned to. */
  rangePx: [number, number];
  /** Whether it was seen to move content several times as far as it is turned, as a margin in a list does. */
  addsUp?: boolean;
}

export function dialOf(knob: Knob, look: Look, others: Knob[]): Dial | undefined {
  const [, amount, unit] =
    /^(-?[\d.]+)([a-z%]*)$/.exec(knob.properties[0].startsWith('--') ? knob.computed.trim() : knob.declared) ?? [];
  const rect = look.nodes.get(knob.node)?.rect;
  const resolved = /^-?[\d.]+px$/.test(knob.computed) ? parseFloat(knob.computed) : undefined;
  const fallback =
    unit === 'rem'
      ? Number(amount) * 16
      : unit === '%'
        ? rect?.[knob.asked.includes('width') || knob.asked === 'flex-basis' ? 'width' : 'height']
        : undefined;
  const lineHeight = look.pair.snapshot.lines.find((line) => line.node === knob.node)?.words[0].rect.height;
  const length =
    resolved ?? fallback ?? (knob.computed === 'normal' ? (knob.asked === 'line-height' ? lineHeight : 0) : undefined);
  // What the layout works out by itself is not the author's to correct, and a size of 100% is a decision, not a measure.
  if (
    length === undefined ||
    nudgesInRow(knob, look) ||
    /auto|none|content/.test(knob.declared) ||
    /^100(%|[dsl]?v[hw])$/.test(knob.declared) ||
    ((knob.asked.startsWith('border') || RESET.test(knob.selector)) && !length)
  )
    return undefined;
  const scales = amount && Number(amount) && length && (unit || knob.asked === 'line-height');
  const partial = others.some(
    ({ site, properties, missing }) =>
      site === knob.site &&
      properties.length > knob.properties.length &&
      properties.includes(knob.properties[0]) &&
      !(missing && properties.length === 4),
  );
  if (partial && upsetsLabel(knob, look)) return undefined;
  return {
    knob,
    partial,
    rangePx: rangeOf(knob, look, length),
    px: length,
    at: (value) => (scales ? `${(Number(amount) * value) / length}${unit}` : `${value}px`),
  };
}

/** How far a length may go where a lossy design shows neither side of its box or picture. */
function rangeOf({ asked, node: id }: Knob, { limits, nodes, boxes }: Look, length: number): Dial['rangePx'] {
  const node = nodes.get(id);
  const sides = /width|left|right/.test(asked) ? [1, 3] : [0, 2];
  const isUnseen = (node?.fill ?? node?.content) && sides.every((side) => boxes.get(id)?.[side] === undefined);
  // Compression spreads a rule over the rows beside it.
  if (limits.level === 'lossy' && length <= 2 && /^(width|height)$/.test(asked)) return [length, length];
  if (limits.level !== 'lossy' || !isUnseen) return [-Infinity, Infinity];
  // Taking the padding away places the content as well as widening the box would.
  if (asked.startsWith('padding')) return [length / 2, Infinity];
  if (!/^(width|height)$/.test(asked)) return [-Infinity, Infinity];
  // A large picture that was not found would otherwise take any size that makes room for its neighbours.
  if (length > 64) return node?.content ? [length * 0.7, length * 1.5] : [-Infinity, Infinity];
  // A small picture that was found is close to its size. What a small box holds tells nothing about the box's.
  return node?.content ? [length * 0.93, length * 1.07] : [length, length];
}

/** Whether it would add a margin above or below one item of a row. Against a lossy design, each would get one for the row's own mistake. */
function nudgesInRow({ asked, missing, declared, node }: Knob, look: Look): boolean {
  const isNew = missing || parseFloat(declared) === 0;
  return look.limits.level === 'lossy' && isNew && /^margin-(top|bottom)/.test(asked) && besideInRow(look, node).length > 0;
}

/** Whether it would pad a button or a field unevenly. Design tools set a line a few pixels higher or lower than a browser does. */
function upsetsLabel({ asked, properties, node: id }: Knob, { limits, nodes }: Look): boolean {
  const node = nodes.get(id);
  const isControl = !!node && paintsBox(node) && node.rect.height <= MAX_CONTROL_HEIGHT_PX;
  return limits.level === 'lossy' && isControl && properties.length === 1 && /^padding-(top|bottom)/.test(asked);
}

export function kindOf({ asked }: Knob): RegionKind {
  if (asked === 'line-height' || asked === 'text-align') return 'typography';
  return asked.startsWith('border') ? 'shape' : /width|height|size|basis/.test(asked) ? 'size' : 'spacing';
}

/** How unlike a value that a person would choose this is, from 0. */
function oddness(value: number, slack: number): number {
  const step = [8, 4, 2, 1].findIndex((size) => Math.abs(value - Math.round(value / size) * size) <= Math.min(slack, 0.3));
  return step < 0 ? 5 : step;
}

/** What the ratios that authors favour come to, for a line height that is written as one. */
export function usualLineHeights({ knob: { asked, declared }, px }: Dial): number[] {
  const ratio = asked === 'line-height' ? Number(declared) : 0;
  return ratio ? [1, 1.2, 1.25, 1.3, 1.4, 1.5, 1.6, 1.75, 2].map((usual) => (px * usual) / ratio) : [];
}

/** The line heights that an element's own text is commonly set with; none where it has no text. */
export function plainLeading({ pair: { snapshot } }: Look, { knob }: Dial): Dial['rangePx'] {
  const line = snapshot.lines.find(({ node }) => node === knob.node);
  const sizePx = line ? snapshot.fonts[line.font].sizePx : NaN;
  return [sizePx * 0.85, sizePx * 1.53];
}

export const isWithin = (value: number, [least, most]: Dial['rangePx']): boolean => value >= least && value <= most;

/** Space on one side alone moves a centred box too, but is seldom how a design does it. */
export function isLopsided({ knob, px: from, partial }: Dial): boolean {
  return (partial || !from) && knob.properties.length === 1 && /^(margin|padding)-(left|right)/.test(knob.asked);
}

export function doubtOf(dial: Dial, to: number, slack: number, level: Level): number {
  const { knob, px: from } = dial;
  const rare =
    /^(top|bottom|left|right|font-size|line-height|min-|max-height|flex-basis)/.test(knob.asked) ||
    knob.properties[0].startsWith('--') ||
    knob.declared.endsWith('%');
  const zero = (Math.abs(from) < 0.01 && !knob.missing ? 3 : 0) + (Math.abs(to) < 0.3 ? 2 : 0);
  return (
    (knob.missing ? (knob.kind === 'inline' ? 20 : 14) : 0) +
    (rare ? 4 : 0) +
    (knob.asked === 'line-height' && knob.missing && to > from * 1.6 ? 60 : 0) +
    // Where both would do, the space at a box's two sides is far more often its padding.
    (knob.missing && knob.properties.length > 1 && /^margin-(left|right)/.test(knob.asked) ? 3 : 0) +
    (level !== 'exact' && isLopsided(dial) ? 120 : 0) +
    zero +
    (knob.asked.startsWith('border') && to > 8 ? 20 : 0) +
    (dial.partial ? 3 : 0) +
    (usualLineHeights(dial).includes(to) ? -4 : oddness(to, slack)) -
    oddness(from, 0.01) / 2 +
    Math.log2(Math.max(1, knob.elements)) / 2
  );
}

function shorthandOf({ asked, properties }: Knob): string {
  if (properties.length === 1) return asked;
  if (/^(width|height)$/.test(asked)) return 'size';
  const name = asked.replace(/-(top|bottom|left|right)|^(row|column)-/, '');
  return properties.length > 2 || name === 'gap' ? name : `${/top|bottom/.test(asked) ? 'vertical' : 'horizontal'} ${name}`;
}

export function candidateOf(dial: Dial, value: number, slack: number, level: Level): Candidate {
  const { knob } = dial;
  const doubt = doubtOf(dial, value, slack, level);
  return { knob, kind: kindOf(knob), label: shorthandOf(knob), from: px(dial.px), to: px(value), slack, doubt };
}

/** Nobody leaves out a pixel or two, sets one side apart by so little, or means a size of nothing or a border as wide as a margin: that would only paper over
 * something else. */
export function isMeant(dial: Dial, to: number, level: Level): boolean {
  const { knob, px: from, partial } = dial;
  if (!isWithin(to, dial.rangePx) || (level === 'lossy' && partial && isLopsided(dial))) return false;
  const isNew = (knob.missing || !from || partial) && knob.asked !== 'line-height';
  const leastLossy = knob.missing || !from ? 7.5 : knob.properties.length === 1 && !knob.asked.endsWith('gap') ? 5.5 : 3.4;
  const least = { exact: 1.6, export: 3.4, lossy: leastLossy }[level];
  const border: Dial['rangePx'] = level === 'lossy' ? [0.5, Math.max(4, from * 3)] : [-Infinity, Math.max(12, from * 3)];
  if (knob.asked.startsWith('border') && !isWithin(to, border)) return false;
  return Math.abs(to - from) > (isNew ? least : 0) && (to > 0 || !/^(width|height)$/.test(knob.asked));
}
