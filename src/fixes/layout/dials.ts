import type { Look } from '../../look/types.js';
import type { Knob } from '../../model/live.js';
import type { Level, RegionKind } from '../../model/report.js';

/** A length that can be turned. */
export interface Dial {
  knob: Knob;
  px: number;
  /** The value in the author's own unit, so that an `em` keeps its meaning for each element that shares the rule. */
  at(px: number): string;
}

export function dialOf(knob: Knob, look: Look): Dial | undefined {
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
    /auto|none|content/.test(knob.declared) ||
    /^100(%|[dsl]?v[hw])$/.test(knob.declared) ||
    (knob.asked.startsWith('border') && !length)
  )
    return undefined;
  const scales = amount && Number(amount) && length && (unit || knob.asked === 'line-height');
  return { knob, px: length, at: (value) => (scales ? `${(Number(amount) * value) / length}${unit}` : `${value}px`) };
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

export function doubtOf({ knob, px: from }: Dial, to: number, slack: number, level: Level): number {
  const rare =
    /^(top|bottom|left|right|font-size|line-height|min-|max-height|flex-basis)/.test(knob.asked) ||
    knob.properties[0].startsWith('--') ||
    knob.declared.endsWith('%');
  // Space on one side alone moves a centred box too, but is seldom how a design does it.
  const lopsided =
    level !== 'exact' && !from && knob.properties.length === 1 && /^(margin|padding)-(left|right)/.test(knob.asked);
  const zero = (Math.abs(from) < 0.01 && !knob.missing ? 3 : 0) + (Math.abs(to) < 0.3 ? 2 : 0);
  return (
    (knob.missing ? (knob.kind === 'inline' ? 20 : 14) : 0) +
    (rare ? 4 : 0) +
    (lopsided ? 120 : 0) +
    zero +
    oddness(to, slack) -
    oddness(from, 0.01) / 2 +
    Math.log2(Math.max(1, knob.elements)) / 2
  );
}

export function shorthandOf({ asked, properties }: Knob): string {
  if (properties.length === 1) return asked;
  if (/^(width|height)$/.test(asked)) return 'size';
  const name = asked.replace(/-(top|bottom|left|right)|^(row|column)-/, '');
  return properties.length > 2 || name === 'gap' ? name : `${/top|bottom/.test(asked) ? 'vertical' : 'horizontal'} ${name}`;
}
