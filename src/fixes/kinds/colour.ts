import { busyness } from '../../look/classify.js';
import { lineage } from '../../look/lineage.js';
import type { Finding, FindingOf, Look } from '../../look/types.js';
import { area, right, shift } from '../../model/geometry.js';
import { SIDES, type PageNode } from '../../model/snapshot.js';
import { blend, hex, parseColour, type Colour } from '../../pixels/colour.js';
import { dot, levels, medianRgb, minus, plus, rgbAt, type Rgb } from '../../pixels/raster.js';
import { restyle, type Wish } from '../restyle.js';
import type { FixKind } from '../types.js';

const CLEAR: Colour = { rgb: [0, 0, 0], alpha: 0 };
const LABELS = { ink: 'colour', fill: 'background', border: 'border colour', outline: 'outline colour' };

interface Paint {
  node: PageNode;
  property: string;
  part: FindingOf<'colour'>['part'];
  css: string;
}

/** Every colour that a node paints, with the property that sets it. */
function paintsOf(look: Look, node: PageNode): Paint[] {
  const shape = node.approximate && !node.name.includes('::');
  const svg = node.content === 'icon' && /^svg\b/.test(node.name);
  const paints: [string, Paint['part'], string | undefined][] = [
    [shape ? 'fill' : 'color', 'ink', svg ? undefined : node.ink],
    ['stroke', 'ink', node.stroke],
    ['background-color', 'fill', node.fill],
    ['outline-color', 'outline', node.outline],
    ...SIDES.map((side, at): [string, 'border', string | undefined] => [
      `border-${side}-color`,
      'border',
      node.borders?.[at] ? node.borderColours?.[at] : undefined,
    ]),
  ];
  return paints.flatMap(([property, part, css]) => (css && look.nodes.has(node.id) ? { node, property, part, css } : []));
}

/** The paint that a finding is about. An icon's is on one of its shapes, and an empty field's on its placeholder. */
function paintAt(look: Look, finding: FindingOf<'colour'>): Paint | undefined {
  const node = look.nodes.get(finding.node);
  if (!node) return undefined;
  if (finding.part === 'fill' && !node.fill) return { node, property: 'background-color', part: 'fill', css: 'transparent' };
  const inner =
    finding.part === 'ink' && node.content
      ? [...look.nodes.values()].filter((other) => other !== node && other.approximate && lineage(look, other.id).includes(node))
      : [];
  const side = finding.sides?.length ? SIDES[finding.sides[0]] : '';
  const paints = [...inner, node]
    .flatMap((one) => paintsOf(look, one))
    .filter(({ part, property }) => part === finding.part && property.includes(side));
  const apart = ({ css }: Paint): number => levels(minus(parseColour(css)?.rgb ?? finding.page, finding.page));
  return node.content === 'field' ? paints[0] : paints.sort((a, b) => apart(a) - apart(b))[0];
}

function backdropOf(look: Look, finding: FindingOf<'colour'>, { node }: Paint, current: Colour): Rgb {
  const cover = current.alpha * (node.opacity ?? 1);
  if (finding.piece?.ink) return plus(finding.piece.ink.background, finding.piece.ink.backgroundDelta);
  if (cover < 0.9) return plus(finding.page, current.rgb, -cover).map((level) => level / (1 - cover)) as Rgb;
  return rgbAt(look.pair.page, Math.round(right(node.rect)) + 2, Math.round(node.rect.y + node.rect.height / 2));
}

/** The colours that would show as the design's: another opacity of the same colour, one that the page uses, or a new one. */
function solutions(look: Look, finding: FindingOf<'colour'>, paint: Paint, current: Colour): { colour: Colour; slack: number }[] {
  const { design, page, slack } = finding;
  const opacity = paint.node.opacity ?? 1;
  const backdrop = backdropOf(look, finding, paint, current);
  const misfit = (colour: Colour): number => levels(minus(blend(colour, backdrop, opacity), design));
  const faded = (rgb: Rgb): Colour => {
    const span = minus(rgb, backdrop);
    return {
      rgb,
      alpha: Math.min(
        1,
        Math.max(0, Math.round((dot(minus(design, backdrop), span) / (dot(span, span) || 1) / opacity) * 100) / 100),
      ),
    };
  };
  const alpha = current.alpha || 1;
  const shown = current.alpha && !finding.piece ? page : blend({ ...current, alpha }, backdrop, opacity);
  const plain = {
    colour: { rgb: plus(current.rgb, minus(design, shown), 1 / (alpha * opacity)), alpha },
    slack: slack / (alpha * opacity),
  };

  const used = [...new Set([...look.nodes.values()].flatMap((node) => paintsOf(look, node).map(({ css }) => css)))].flatMap(
    (css) => parseColour(css) ?? [],
  );
  const known = used
    .filter((colour) => colour.alpha > 0 && misfit(colour) <= slack && misfit(colour) < misfit(current) / 2)
    .sort((a, b) => misfit(a) - misfit(b));
  // Translucent paint shows itself over a gradient or a photo, or where the page has it so already.
  const overImage =
    !!finding.piece?.ink?.texture ||
    !!lineage(look, paint.node.parent).find((node) => node.fill ?? node.backgroundImage)?.backgroundImage;
  const bases: Rgb[] =
    current.alpha < 1 || overImage ? [...(current.alpha ? [current.rgb] : []), [255, 255, 255], [0, 0, 0]] : [];
  const veils = bases.map(faded).filter((colour) => colour.alpha < 0.97 && colour.alpha > 0 && misfit(colour) <= slack + 1);
  const rounded = veils
    .slice(0, 1)
    .flatMap((veil) => [0.1, 0.05, 0.01].map((step) => ({ ...veil, alpha: Math.round(veil.alpha / step) * step })))
    .find((colour) => misfit(colour) <= slack + 0.5);
  const exact = (colour: Colour): { colour: Colour; slack: number } => ({ colour, slack: 0 });
  const opaque = { colour: { rgb: plus(backdrop, minus(design, backdrop), 1 / opacity), alpha: 1 }, slack };
  const first =
    current.alpha > 0 || overImage
      ? [...(rounded ? [exact(rounded)] : []), plain]
      : [plain, ...(rounded ? [exact(rounded)] : [])];
  // A veil over a photo would come nearer to the design's mean colour by covering it.
  const hides = finding.part === 'fill' && overImage && busyness(look.pair.design, shift(finding.rect, finding.offset)) > 24;
  const inGamut = ({ colour }: typeof plain): boolean => colour.rgb.every((level) => level > -25 - slack && level < 280 + slack);
  return [
    ...known.slice(0, 1).map(exact),
    ...first.filter(inGamut),
    ...((alpha < 1 || !inGamut(plain)) && !hides ? [opaque] : []),
  ];
}

/** Everything else that is painted in this colour, and whether the design agrees with it. */
function peersOf(look: Look, { page, design }: FindingOf<'colour'>, paint: Paint, current: Colour): Wish['peers'] {
  const wrong = new Set(
    look.findings.flatMap((one) => (one.type === 'colour' ? `${paintAt(look, one)?.node.id} ${one.part}` : [])),
  ).add(`${paint.node.id} ${paint.part}`);
  const sure = new Set(
    look.pieces
      .filter((piece) => piece.found === 'identical' || (piece.shape && (piece.ink?.cover ?? 0) > 40))
      .map((piece) => piece.node.id),
  );
  // Small text may be as wrong and yet within the limits, so ink that leans the same way does not vouch for its colour.
  const change = minus(design, page);
  for (const { node, ink } of look.pieces) if (ink && dot(ink.inkDelta, change) > dot(change, change) * 0.4) sure.delete(node.id);
  // A fill that a picture covers shows only around that picture's edge.
  const inDoubt = new Set(
    look.findings.flatMap(({ type, node }) => [node, ...(type === 'image' ? [look.nodes.get(node)?.parent] : [])]),
  );
  for (const { content, parent, rect } of look.pair.snapshot.nodes)
    if (content === 'picture' && area(rect) > area(look.nodes.get(parent)?.rect ?? rect) * 0.75) inDoubt.add(parent);
  return [...look.nodes.values()]
    .flatMap((node) => paintsOf(look, node))
    .filter(({ css, property }) =>
      current.alpha ? parseColour(css)?.rgb.join() === current.rgb.join() : property === paint.property,
    )
    .map(({ node, property, part }) => {
      const seen = !inDoubt.has(node.id) && (part === 'ink' ? sure.has(node.id) : !!look.boxes.get(node.id)?.length);
      return [node.id, property, wrong.has(`${node.id} ${part}`) ? 1 : seen ? (look.limits.level === 'exact' ? -1 : -0.15) : 0];
    });
}

/** An icon under a badge looks like another shape when only its own colour changes, but its solid parts still show that colour. */
function recolouredIcon(look: Look, finding: Finding): FindingOf<'colour'> | undefined {
  const piece = look.pieces.find(({ kind, found, node }) => kind === 'icon' && found === 'closely' && node.id === finding.node);
  const { core, ink } = piece?.ink ?? {};
  if (finding.type !== 'image' || !core || !ink || levels(minus(core, ink)) <= look.limits.pixels.levels) return undefined;
  return { ...finding, type: 'colour', part: 'ink', page: ink, design: core, slack: look.limits.pixels.levels, piece };
}

/** A picture that is mostly clear looks like another one when the fill behind it changes. */
function recolouredGround(look: Look, finding: Finding): FindingOf<'colour'> | undefined {
  const { type, node, rect, offset } = finding;
  const ground = lineage(look, node).find(({ fill }) => fill);
  const fill = parseColour(ground?.fill);
  if (type !== 'image' || look.nodes.get(node)?.content !== 'picture' || !ground || fill?.alpha !== 1) return undefined;
  const spots = Array.from({ length: 400 }, (_, at) => ({
    x: Math.floor(rect.x + (rect.width * ((at % 20) + 0.5)) / 20),
    y: Math.floor(rect.y + (rect.height * (Math.floor(at / 20) + 0.5)) / 20),
  }));
  const bare = spots.filter(({ x, y }) => levels(minus(rgbAt(look.pair.page, x, y), fill.rgb)) <= 1);
  const shown = bare.map(({ x, y }) => rgbAt(look.pair.design, x + offset.x, y + offset.y));
  const design = medianRgb(shown);
  const slack = look.limits.pixels.levels;
  const agreeing = shown.filter((one) => levels(minus(one, design)) <= slack);
  if (agreeing.length < Math.max(spots.length / 5, bare.length * 0.9) || levels(minus(design, fill.rgb)) <= slack)
    return undefined;
  return { ...finding, type: 'colour', part: 'fill', node: ground.id, page: fill.rgb, design, slack: slack / 2 };
}

/** Thin text on a photo shows its colour only roughly, where other text of that colour may have solid strokes. */
function withClearestInk({ findings }: Look, finding: FindingOf<'colour'>): FindingOf<'colour'> {
  const agrees = (one: Finding): one is FindingOf<'colour'> =>
    one.type === 'colour' &&
    one.part === 'ink' &&
    levels(minus(one.page, finding.page)) <= 1 &&
    levels(minus(one.design, finding.design)) <= finding.slack + one.slack;
  const [clearest] = finding.part === 'ink' ? findings.filter(agrees).sort((a, b) => a.slack - b.slack) : [];
  return clearest?.slack < finding.slack / 2 ? { ...finding, design: clearest.design, slack: clearest.slack } : finding;
}

/** A line that is out of place by a pixel or two also matches better once it has the colour of what lies around it. */
function wouldErase(look: Look, { part, design, slack, node }: FindingOf<'colour'>): boolean {
  if (part !== 'border' || look.limits.level === 'exact' || !look.findings.some((one) => one.type === 'step')) return false;
  const around = parseColour(lineage(look, node).find(({ fill }) => fill)?.fill)?.rgb ?? [255, 255, 255];
  return levels(minus(design, around)) <= slack * 2;
}

export const colour: FixKind = {
  async *propose({ look, finding: given, lab }) {
    const finding =
      given.type === 'colour' ? withClearestInk(look, given) : (recolouredIcon(look, given) ?? recolouredGround(look, given));
    const paint = finding && paintAt(look, finding);
    if (!paint || wouldErase(look, finding)) return;
    const current = parseColour(paint.css) ?? CLEAR;
    const from = current.alpha ? hex(current.rgb, current.alpha) : '#00000000';
    const peers = peersOf(look, finding, paint, current);
    if (!current.alpha)
      for (const one of look.findings)
        if (one.type === 'colour' && one.part === 'fill') peers.push([one.node, paint.property, 1]);
    const label = paint.property === 'fill' || paint.property === 'stroke' ? paint.property : LABELS[paint.part];
    const tried = new Set([from]);
    for (const { colour: wanted, slack } of solutions(look, finding, paint, current)) {
      const to = hex(wanted.rgb, wanted.alpha);
      if (tried.has(to)) continue;
      tried.add(to);
      const isCurrent = (value: string): boolean =>
        (parseColour(value) ?? parseColour(`rgb(${value})`))?.rgb.join() === current.rgb.join();
      yield restyle(lab, {
        kind: 'colour',
        node: paint.node.id,
        property: paint.property,
        label,
        from,
        to,
        slack,
        peers,
        isCurrent,
      });
    }
  },
};
