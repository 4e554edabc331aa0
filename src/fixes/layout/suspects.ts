import { lineage } from '../../look/lineage.js';
import type { FindingOf, Landmark, Look } from '../../look/types.js';
import { contains, grow, overlaps } from '../../model/geometry.js';
import type { Axis } from '../../model/live.js';
import { memoByObject } from '../../model/memo.js';
import type { PageNode } from '../../model/snapshot.js';
import type { Question } from '../types.js';

const SPACING: Record<Axis, string[]> = {
  y: ['margin-top', 'margin-bottom', 'padding-top', 'padding-bottom', 'row-gap', 'line-height'],
  x: ['margin-left', 'margin-right', 'padding-left', 'padding-right', 'column-gap'],
};
/** Never added, only corrected where the author wrote them. */
const SIZES: Record<Axis, string[]> = {
  y: ['height', 'min-height', 'max-height', 'top', 'bottom', 'border-top-width', 'border-bottom-width', 'width', 'max-width'],
  x: ['width', 'min-width', 'max-width', 'left', 'right', 'border-left-width', 'border-right-width', 'flex-basis'],
};
export const ALIGNMENTS: Record<string, string[]> = {
  'text-align': ['left', 'center', 'right'],
  'justify-content': ['flex-start', 'center', 'flex-end', 'space-between', 'space-around', 'space-evenly'],
  'align-items': ['flex-start', 'center', 'flex-end', 'stretch', 'baseline'],
};
const MAX_BETWEEN = 12;
const MAX_WRAPPERS = 10;

/** The declarations right around a step, those further off, or those that could be added. */
export type Reach = 'near' | 'wide' | 'missing';

/**
 * The nodes whose styles can open a step between two landmarks: those that end after the first, those that start before the
 * second, whatever lies between, and the boxes that hold both.
 */
function suspectsOf(look: Look, { before, after, axis }: FindingOf<'step'>, wide: boolean): number[] {
  const [first, second] = [lineage(look, before?.node ?? -1), lineage(look, after.node)];
  const shared = second.filter((node) => first.includes(node));
  const { nodes } = look.pair.snapshot;
  const [from, to] = [
    first[0] ? nodes.indexOf(first[0]) : 0,
    after.gauge.kind === 'extent' ? nodes.length : nodes.indexOf(second[0]),
  ];
  const between = nodes
    .slice(Math.min(from, to), Math.max(from, to))
    .filter((node) => !node.approximate || node.name.includes('::'));
  const path = [...second, ...first].filter((node) => !shared.includes(node));
  // Content that is centred, or pushed to the far side, also moves with what comes after it.
  const around = [...path, ...shared.slice(0, 2)].slice(0, 8);
  const kin = wide
    ? nodes.filter((node) => around.some((other) => other.id === node.parent) && !node.approximate).slice(0, 24)
    : [];
  const mates = axis === 'y' ? path.flatMap((node) => rowMates(look, node)).slice(0, 8) : [];
  // The body's own padding makes room for a sidebar.
  const holders = [...shared.slice(0, wide ? 12 : axis === 'x' ? 3 : 2), ...(axis === 'x' ? shared.slice(-2, -1) : [])];
  return [
    ...new Set(
      [...path, ...between.slice(0, MAX_BETWEEN / 2), ...between.slice(-MAX_BETWEEN / 2), ...holders, ...kin, ...mates].map(
        (node) => node.id,
      ),
    ),
  ];
}

const familiesIn = memoByObject(({ pair }: Look) =>
  Map.groupBy(
    pair.snapshot.nodes.filter((node) => !node.approximate),
    (node) => node.parent,
  ),
);
const childrenOf = (look: Look, id: number): PageNode[] => familiesIn(look).get(id) ?? [];

/** The siblings that stand to the left and right of a node. */
export function besideInRow(look: Look, id: number): PageNode[] {
  const node = look.nodes.get(id);
  if (!node) return [];
  return childrenOf(look, node.parent).filter(
    ({ rect }) => overlaps(grow(rect, 1e5, -1), node.rect) && !overlaps(grow(rect, -1), node.rect),
  );
}

/** A row is as tall as its tallest item. Where its items are stretched alike, that may be any. */
function rowMates(look: Look, { id, rect }: PageNode): PageNode[] {
  return besideInRow(look, id)
    .filter((node) => node.rect.height > rect.height - 1)
    .sort((a, b) => b.rect.height - a.rect.height)
    .slice(0, 3)
    .flatMap((node) => [node, ...childrenOf(look, node.id).slice(0, 1)]);
}

/** A column may be held open by something in it that is just as wide. */
function propsOf(look: Look, { node }: FindingOf<'step'>): PageNode[] {
  const columns = lineage(look, node)
    .filter(({ rect }) => rect.width < look.pair.page.width / 2)
    .slice(-2);
  const props = look.pair.snapshot.nodes.filter(({ rect }) =>
    columns.some((column) => contains(grow(column.rect, 1), rect) && rect.width >= column.rect.width - 1),
  );
  return [...new Map(props.map((one) => [one.name, one])).values()].slice(0, 8);
}

/** A box that takes what its row has left ends where a neighbour's width says. */
function sharersOf(look: Look, { after }: FindingOf<'step'>): PageNode[] {
  return after.gauge.kind === 'box' ? besideInRow(look, after.node).slice(0, 3) : [];
}

/** Which properties of which nodes to try for a step. A wide search takes in more nodes, and the other axis. */
export function questionsFor(look: Look, step: FindingOf<'step'>, reach: Reach): Question[] {
  const axes: Axis[] = reach === 'wide' ? ['x', 'y'] : [step.axis];
  const texts = new Set(look.pair.snapshot.lines.map((line) => line.node));
  // What is centred or pushed to the far side shows a step first, and its cause only at a later one.
  const steps = look.findings.filter((one): one is FindingOf<'step'> => one.type === 'step' && one.axis === step.axis);
  const later = reach === 'wide' ? steps.slice(steps.indexOf(step) + 1).slice(0, 2) : [];
  const suspects = [...suspectsOf(look, step, reach === 'wide'), ...later.flatMap((other) => suspectsOf(look, other, false))];
  // Everything in a wrapper moves or stretches with its width, however deep it lies.
  const wrappers =
    step.axis === 'x' && reach !== 'missing' ? lineage(look, step.node).filter(({ id }) => !suspects.includes(id)) : [];
  const widths = wrappers.flatMap(({ id }): Question[] => [
    [id, 'width'],
    [id, 'max-width'],
  ]);
  if (step.axis === 'x' && reach !== 'missing')
    widths.push(...[...propsOf(look, step), ...sharersOf(look, step)].map(({ id }): Question => [id, 'width']));
  const questions = [...new Set(suspects)].flatMap((id) => {
    const node = look.nodes.get(id);
    const properties = [
      ...axes.flatMap((axis) => [...SPACING[axis], ...(reach === 'missing' ? [] : SIZES[axis])]),
      ...Object.keys(ALIGNMENTS),
    ];
    if (reach !== 'missing' && (node?.content === 'icon' || !(texts.has(id) || node?.content === 'field')))
      properties.push('font-size');
    return [...new Set(properties)].map((property): Question => [id, property]);
  });
  return [...questions, ...widths];
}

/** The paddings of a box whose own side is one end of the step, and whose content is the other. */
export function insetQuestions(look: Look, { axis, before, after }: FindingOf<'step'>): Question[] {
  const [near, far] = axis === 'x' ? ['left', 'right'] : ['top', 'bottom'];
  const bounds = (edge: Landmark | undefined, side: string, content: Landmark | undefined): edge is Landmark =>
    edge?.gauge.kind === 'box' &&
    edge.gauge.side === side &&
    lineage(look, content?.node ?? -1).some(({ id }) => id === edge.node);
  if (bounds(before, 'start', after)) return [[before.node, `padding-${near}`]];
  return bounds(after, 'end', before) ? [[after.node, `padding-${far}`]] : [];
}

/** The side paddings that the wrappers around a step may lack. Everything in them would move or break elsewhere. */
export function gutterQuestions(look: Look, { axis, node }: FindingOf<'step'>): Question[] {
  const wrappers = axis === 'x' ? lineage(look, node).slice(1, -1) : [];
  return wrappers.slice(0, MAX_WRAPPERS).map(({ id }) => [id, 'padding-left']);
}
