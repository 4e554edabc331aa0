import { lineage } from '../look/lineage.js';
import type { Finding, FindingOf, Look } from '../look/types.js';
import { gap, overlaps, grow } from '../model/geometry.js';
import { levels, minus } from '../pixels/raster.js';
import { symptom } from '../trial/agenda.js';

const SMALL_NODE_PX = 80;

/** Groups findings by their likely cause, where no patch has shown it. Each group's first finding speaks for it. */
export function groupByCause(look: Look, findings: Finding[]): Finding[][] {
  const groups: Finding[][] = [];
  const bySymptom = new Map<string, Finding[]>();
  const text = findings.filter((one) => one.type === 'glyphs');
  const steps = causalSteps(
    look,
    findings.filter((one) => one.type === 'step'),
  ).filter((step) => !text.some((one) => touches(look, one, step)));
  for (const finding of [...findings.filter((one) => one.type !== 'step').sort((a, b) => b.weight - a.weight), ...steps]) {
    const key = symptom(look, finding);
    const group = bySymptom.get(key) ?? groups.find(([first]) => alike(look, first, finding)) ?? [];
    if (!group.length) groups.push(group);
    group.push(finding);
    bySymptom.set(key, group);
  }
  return groups;
}

/** Text of another size or length moves what stands right beside it. */
function touches(look: Look, text: Finding, step: FindingOf<'step'>): boolean {
  const near = [step.before, step.after].some(
    (mark) => mark && (mark.node === text.node || gap(mark.rect, text.rect) < text.rect.height * 1.5),
  );
  return (
    near &&
    (step.axis === 'x' ||
      !('words' in text && text.words) ||
      look.pieces.some((piece) => piece.words && piece.node.id === text.node))
  );
}

function alike(look: Look, a: Finding, b: Finding): boolean {
  if (a.type === 'colour' && b.type === 'colour' && a.node === b.node && a.part === b.part) return true;
  if (a.type === 'colour' && b.type === 'colour')
    return levels(minus(a.page, b.page)) <= 6 && levels(minus(a.design, b.design)) <= 6 + 2 * Math.max(a.slack, b.slack);
  if (a.type === 'glyphs' && b.type === 'glyphs')
    return a.node === b.node || (!a.words && !b.words && a.piece.line?.font === b.piece.line?.font);
  if (a.type === 'corner' && b.type === 'corner') return Math.abs(a.radius - b.radius) <= 1;
  if (a.type === 'step' && b.type === 'step') {
    // The two sides of one padding, or the two halves of a centred box's growth.
    const ratio = Math.abs(a.step / b.step);
    const related = lineage(look, a.node)
      .slice(0, 3)
      .some((node) =>
        lineage(look, b.node)
          .slice(0, 3)
          .some((other) => other.name === node.name),
      );
    return (
      (related && [0.5, 1, 2].some((share) => Math.abs(ratio - share) < 0.15)) || (a.node === b.node && a.before?.node === a.node)
    );
  }
  // The very same difference in several places comes from one component. Its corners mirror each other, to within a pixel.
  const [playPx, share] = a.type === 'shape' ? [1, 0.25] : [0, 0.001];
  const apartPx = Math.max(Math.abs(a.rect.width - b.rect.width), Math.abs(a.rect.height - b.rect.height));
  if (a.type === b.type && apartPx <= playPx && Math.abs(a.weight / b.weight - 1) < share) return true;
  // The buttons of one kind each lack their icon.
  if (a.type === 'missing' && b.type === 'missing' && smallKind(look, a) && smallKind(look, a) === smallKind(look, b))
    return true;
  // Small marks one below the other, such as a list's numbers, belong together however far apart they are.
  const stacked = Math.abs(a.rect.x - b.rect.x) <= 4 && Math.max(a.rect.width, b.rect.width) <= 24;
  return a.type === b.type && (a.node === b.node ? stacked || gap(a.rect, b.rect) < 48 : overlaps(grow(a.rect, 4), b.rect));
}

/** The tag, first class and pseudo-element of a finding's node, where that is no larger than a button. */
function smallKind({ nodes }: Look, finding: Finding): string | undefined {
  const node = nodes.get(finding.node);
  if (!node?.name.includes('.') || Math.max(node.rect.width, node.rect.height) > SMALL_NODE_PX) return undefined;
  return node.name.replace(/(\.[^.:]+).*?(::\w+)?$/, '$1$2');
}

/** A step that only leads back to where earlier content was ends a displacement, and is no cause of its own. */
function causalSteps({ limits }: Look, steps: FindingOf<'step'>[]): FindingOf<'step'>[] {
  const visited = { x: [0], y: [0] };
  return steps.filter(({ axis, after, step }) => {
    const back = visited[axis].findIndex((offset) => Math.abs(offset - after.offset) <= Math.max(0.6, limits.position));
    // Columns that each hold the same mistake come to the same offsets again and again.
    if (back < 0) visited[axis].push(after.offset);
    return back < 0 || (visited[axis].length === 1 && Math.abs(step) > limits.position);
  });
}
