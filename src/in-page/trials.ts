import type { Gauge, Movement, Turn } from '../model/live.js';
import type { Effect } from '../model/styles.js';
import { glyphRectOf, insetsOf, rectOf } from './boxes.js';
import { declaredName } from './cascade.js';
import { setAttribute, undoAll, type Undo } from './dom.js';
import { classesOf, elementFacts, pathHashes, twinsOf, variantsOf } from './elements.js';
import { behindGate, canGate, openGate } from './gates.js';
import type { LiveKnob } from './knob-spec.js';
import { liveKnobs, swapped } from './knobs.js';
import { boxesOf } from './lines.js';
import { idOf, nodeAt, styleOf, textAt } from './nodes.js';
import { overrideElements, overrideRule, type Declaration } from './overrides.js';
import { elementsOf, rules, select, sheets } from './rules.js';
import { area, undos } from './settle.js';
import { captureOrigin } from './snapshot.js';

/** The utility's own selector, with its class replaced, so that `before:` and `space-y-` reach what they reached. */
function aroundMark({ rule, utility }: LiveKnob): (mark: string) => string {
  return (mark) => (rule && utility?.className ? rule.resolved.replace(`.${CSS.escape(utility.className)}`, mark) : mark);
}

/** `where` narrows a rule's selector. */
function turn([id, value]: Turn, where = (selector: string): string => selector): Undo {
  const live = liveKnobs[id];
  const { knob, rule, only, utility, kin, element } = live;
  const declarations = (important: boolean): Declaration[] => knob.properties.map((property) => [property, value, important]);
  if (rule && !utility) return overrideRule({ ...rule, selector: where(only ?? rule.selector) }, declarations(live.important));
  return overrideElements(utility?.elements ?? kin ?? [element], declarations(true), aroundMark(live));
}

/** The elements that an edit of markup changes. */
function markedBy({ utility, element }: LiveKnob, one: Exclude<Effect, { kind: 'rule' }>): Element[] {
  const owner = utility?.owner ?? element;
  const variants = one.kind === 'utility' && one.variants ? variantsOf(owner, one.variants) : [];
  return [...new Set([...one.twins.map((at) => twinsOf(owner)[at]), ...variants])];
}

function effect(live: LiveKnob, one: Effect): Undo[] {
  if (one.kind === 'rule') {
    const rule = sheets[one.sheet].rules[one.rule];
    const name = declaredName(rule.css.style, one.property, live.element) ?? one.property;
    return [
      overrideRule({ ...rule, selector: one.selector ?? rule.selector }, [
        [one.property, one.value, rule.css.style.getPropertyPriority(name) !== ''],
      ]),
    ];
  }
  const elements = markedBy(live, one);
  if (one.kind !== 'utility') return [overrideElements(elements, [[one.property, one.value, true]])];
  const declarations = Object.entries(one.declarations).map(([property, value]): Declaration => [
    property,
    value,
    live.important,
  ]);
  const old = live.utility?.className;
  return [
    overrideElements(elements, declarations, aroundMark(live)),
    ...elements.flatMap((element): Undo[] => {
      const locked = swapped.get(element);
      swapped.set(element, new Set([...(locked ?? []), live.knob.asked, ...live.knob.properties]));
      return [() => swapped.set(element, locked ?? new Set()), ...(old ? [withoutClass(element, old)] : [])];
    }),
  ];
}

/** Trials end in any order, so the class comes back by itself rather than with the whole attribute. */
function withoutClass(element: Element, old: string): Undo {
  const original = classesOf(element);
  const others = (): string[] => original.filter((name) => name !== old && element.classList.contains(name));
  undos.push(setAttribute(element, 'class', others().join(' ')));
  return () => element.setAttribute('class', original.filter((name) => name === old || others().includes(name)).join(' '));
}

const applied = new Map<number, Undo[]>();

/** Makes the changes that a source edit would, until `lift` is called with the same key. */
export function apply(key: number, knob: number, effects: Effect[]): void {
  const live = liveKnobs[knob];
  elementFacts(idOf(live.utility?.owner ?? live.element));
  applied.set(
    key,
    effects.flatMap((one) => effect(live, one)),
  );
  undos.push(() => lift(key));
}

export function lift(key: number): void {
  undoAll(applied.get(key) ?? []);
}

/** The nodes that these effects reach. For a custom property, those are the ones whose rules read it. */
export function reachOf(knob: number, effects: Effect[]): { nodes: number[]; paths: number[] } {
  const live = liveKnobs[knob];
  const elements = effects.flatMap((one) => {
    if (one.kind !== 'rule') return markedBy(live, one);
    const { selector } = one;
    if (!one.property.startsWith('--'))
      return selector
        ? select({ ...sheets[one.sheet].rules[one.rule], resolved: selector })
        : elementsOf(sheets[one.sheet].rules[one.rule]);
    const reads = new RegExp(`var\\(\\s*${one.property}\\s*[,)]`);
    return rules.flatMap((rule) => (elementsOf(rule).length && reads.test(rule.css.style.cssText) ? elementsOf(rule) : []));
  });
  const distinct = [...new Set(elements)];
  return { nodes: distinct.map((element) => idOf(element)), paths: pathHashes(distinct) };
}

let gauges: Gauge[] = [];
let resting: number[] = [];

function readGauges(list = gauges): number[] {
  const captured = area();
  const top = captureOrigin(document, captured);
  const originOf = ({ ownerDocument }: Node): typeof top =>
    ownerDocument === document || !ownerDocument ? top : captureOrigin(ownerDocument, captured);
  const boxes = new Map<unknown, { x: number; y: number; width: number; height: number }>();
  return list.map((gauge) => {
    const size = gauge.axis === 'x' ? 'width' : 'height';
    if (gauge.kind === 'extent') return captured[size];
    if (gauge.kind === 'word') {
      const [text, start, end, box] = gauge.range;
      const key = text * 1e6 + start;
      if (!boxes.has(key)) boxes.set(key, boxesOf(textAt(text), start, end)[box] ?? new DOMRect());
      return (boxes.get(key)?.[gauge.axis] ?? 0) + originOf(textAt(text))[gauge.axis];
    }
    const node = nodeAt(gauge.node);
    const rect = boxes.get(node) ?? rectOf(node, originOf(node.element)) ?? glyphRectOf(node, originOf(node.element));
    boxes.set(node, rect);
    const [top, right, bottom, left] = gauge.inner || gauge.padded ? insetsOf(styleOf(gauge.node), !!gauge.padded) : [0, 0, 0, 0];
    const start = rect[gauge.axis] + (gauge.axis === 'x' ? left : top);
    const end = rect[gauge.axis] + rect[size] - (gauge.axis === 'x' ? right : bottom);
    return { start, end, middle: (start + end) / 2 }[gauge.side];
  });
}

export function setGauges(list: Gauge[]): void {
  gauges = list;
  resting = readGauges();
}

/** How the gauges have moved since they were set. */
export function movement(): Movement {
  const runs: Movement = [];
  readGauges().forEach((position, at) => {
    const distance = Math.round((position - resting[at]) * 64) / 64;
    if (distance !== (runs.at(-1)?.[1] ?? 0)) runs.push([at, distance]);
  });
  return runs;
}

/** Whether the gauges of a span have kept their distance, or a single one its place. */
function holds(span: number[]): boolean {
  const [last, first = 0] = readGauges(span.map((at) => gauges[at]))
    .map((position, k) => position - resting[span[k]])
    .reverse();
  return Math.abs(last - first) < 1 / 128;
}

/**
 * Tries each set of values by itself, reading only the layout. One that leaves `span` alone counts as moving nothing. A browser
 * indexes a sheet anew after every change, so the rules of all sets go in at once, each behind a gate that is opened in turn.
 */
export function probe(sets: Turn[][], span: number[]): Movement[] {
  const isGated = ([id]: Turn): boolean => {
    const { rule, utility } = liveKnobs[id];
    return !!rule && !utility && canGate(rule);
  };
  const prepared: Undo[] = [];
  const changes: Undo[] = [];
  try {
    for (const [gate, turns] of sets.entries())
      for (const one of turns.filter(isGated)) prepared.push(turn(one, (selector) => behindGate(selector, gate)));
    return sets.map((turns, gate) => {
      changes.push(openGate(gate));
      for (const one of turns) if (!isGated(one)) changes.push(turn(one));
      const moved = span.length && holds(span) ? [] : movement();
      undoAll(changes);
      return moved;
    });
  } finally {
    undoAll(changes);
    undoAll(prepared);
  }
}

export function readStyles(watched: [node: number, property: string][]): string[] {
  return watched.map(([node, property]) => styleOf(node).getPropertyValue(property));
}
