import type { Claim } from '../fixes/types.js';
import { lineage } from '../look/lineage.js';
import type { Finding, Look } from '../look/types.js';
import type { Rect } from '../model/geometry.js';
import type { RegionKind } from '../model/report.js';
import type { ElementName } from '../model/styles.js';
import { hex } from '../pixels/colour.js';

const MAX_CLASS_CHARS = 40;

/** An element as a reader knows it from the markup, with how many there are. */
export function subjectOf(element: ElementName | undefined, pseudo: string, count: number, oneTag: boolean): string {
  if (!element) return count > 1 ? `${count} areas` : 'An area';
  const classes = element.classes.join(' ');
  const shown =
    classes.length > MAX_CLASS_CHARS
      ? `${classes.slice(0, classes.lastIndexOf(' ', MAX_CLASS_CHARS) + 1 || MAX_CLASS_CHARS)}…`
      : classes;
  const attribute = classes ? ` class="${shown}"` : element.id ? ` id="${element.id}"` : '';
  const name = `<${element.tag}${attribute}>${pseudo}`;
  return count < 2 ? name : oneTag ? `${count} × ${name}` : `${name} and ${count - 1} more`;
}

const tidy = (value: string): string =>
  value.replace(/^#00000000$/, 'none').replace(/\d+\.\d{2,}(?=px)/g, (number) => String(Number(Number(number).toFixed(2))));
const place = ({ x, y, width, height }: Rect): string => `${x},${y} (${width}×${height})`;
const amount = (px: number): string => (Math.abs(px) < 0.75 ? 'part of a pixel' : `${Math.round(Math.abs(px))}px`);

export function claimSentence(subject: string, count: number, { label, from, to }: Claim, heightChange = 0): string {
  const effect = heightChange
    ? `, so everything below is ${heightChange < 0 ? 'pushed down' : 'pulled up'} ${amount(heightChange)}`
    : '';
  return `${subject} ${count > 1 ? 'have' : 'has'} ${label} ${tidy(from)}; the design has ${tidy(to)}${effect}`;
}

const PARTS = { ink: 'colour', fill: 'background', border: 'border colour', outline: 'outline colour' };

/** What the pixels alone say of a finding. `rect` is its place in the page. */
export function findingSentence(
  look: Look,
  finding: Finding,
  subject: string,
  count: number,
  rect: Rect,
): { kind: RegionKind; summary: string } {
  const [is, has] = count > 1 ? ['are', 'have'] : ['is', 'has'];
  const claim = (kind: RegionKind, label: string, from: string, to: string): { kind: RegionKind; summary: string } => ({
    kind,
    summary: claimSentence(subject, count, { kind, label, from, to, slack: 0 }),
  });
  const inside = subject.includes('<') ? `, inside ${subject}` : '';
  const { page, design } = look.pair;
  switch (finding.type) {
    case 'colour':
      // More ink than white or black can give.
      if (hex(finding.page) === hex(finding.design) && finding.part === 'ink')
        return { kind: 'shape', summary: `${subject} ${has} thinner strokes than in the design` };
      return claim('colour', PARTS[finding.part], hex(finding.page), hex(finding.design));
    case 'corner':
      return claim(
        'shape',
        'corner radius',
        `${look.nodes.get(finding.node)?.radii?.[finding.corners[0]] ?? 0}px`,
        `${finding.radius}px`,
      );
    case 'glyphs': {
      const words = (finding.words ?? finding.piece.line?.words.map((word) => word.text).join(' ') ?? '').slice(0, 60);
      const quoted = words ? ` ${JSON.stringify(words)}` : ' text';
      if (finding.words) return { kind: 'text', summary: `${subject} says${quoted}; the design has other words there` };
      return {
        kind: count > 2 ? 'typography' : 'text',
        summary: `${subject} ${has}${quoted}; the design has other words or another font there`,
      };
    }
    case 'step':
      return stepSentence(look, finding, subject, is);
    case 'shadow':
      return { kind: 'shape', summary: `${subject} ${has} another shadow or edge than in the design` };
    case 'image':
      return {
        kind: 'image',
        summary: `${subject} ${count > 1 ? 'show' : 'shows'} another image than the design, at ${place(rect)}`,
      };
    case 'missing':
      return { kind: 'missing', summary: `The design shows something at ${place(rect)} that the page does not${inside}` };
    case 'extra':
      return { kind: 'extra', summary: `${subject} shows something at ${place(rect)} that the design does not` };
    case 'shape':
      return { kind: 'shape', summary: `The page and the design show different shapes at ${place(rect)}${inside}` };
    case 'unrelated': {
      const sizes = `the page is ${page.width}×${page.height}, the design ${design.width}×${design.height}`;
      return {
        kind: 'image',
        summary: `The page and the design have almost nothing in common (${sizes}); check the URL, the design and its export scale`,
      };
    }
  }
}

function stepSentence(
  look: Look,
  step: Finding & { type: 'step' },
  subject: string,
  is: string,
): { kind: RegionKind; summary: string } {
  const { axis, before, after } = step;
  const { gauge } = after;
  const size = axis === 'y' ? 'height' : 'width';
  const tooMuch = (lack: number): string => (axis === 'y' ? ['tall', 'short'] : ['wide', 'narrow'])[Number(lack > 0)];
  if (gauge.kind === 'extent' || (gauge.kind === 'box' && gauge.side === 'end')) {
    const own = Math.round(gauge.kind === 'extent' ? look.pair.page[size] : (look.nodes.get(after.node)?.rect[size] ?? 0));
    const wanted = gauge.kind === 'extent' ? look.pair.design[size] : Math.round(own + step.step);
    return {
      kind: 'size',
      summary: `${subject} ${is} ${amount(wanted - own)} too ${tooMuch(wanted - own)}: ${own}px, where the design has ${wanted}px`,
    };
  }
  if (
    look.pieces.some(
      (piece) => piece.node.id === after.node && piece.words?.some((one) => Math.abs(one.offset.y - piece.offset.y) > 4),
    )
  ) {
    return { kind: 'size', summary: `${subject} breaks its lines elsewhere than the design, which gives the text another width` };
  }
  const direction = (axis === 'y' ? ['low', 'high'] : ['far right', 'far left'])[Number(step.step > 0)];
  const holder = before && lineage(look, after.node).some((node) => node.id === before.node);
  const distance = Math.round(after.position - (before?.position ?? 0));
  const from = holder ? 'the edge around it' : 'what comes before';
  const values =
    distance > 0 && distance + step.step >= 0
      ? `: ${distance}px from ${from}, where the design has ${Math.round(distance + step.step)}px`
      : '';
  return { kind: 'spacing', summary: `${subject} ${is} ${amount(step.step)} too ${direction}${values}` };
}
