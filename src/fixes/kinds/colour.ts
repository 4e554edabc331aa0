import { busyness } from '../../look/classify.js';
import { sidesFound } from '../../look/landmarks.js';
import { lineage } from '../../look/lineage.js';
import type { Finding, FindingOf, Look } from '../../look/types.js';
import { contains, grow, right, shift, snap } from '../../model/geometry.js';
import type { PageNode } from '../../model/snapshot.js';
import { blend, hex, parseColour, type Colour } from '../../pixels/colour.js';
import { dot, levels, medianRgb, minus, plus, rgbAt, spotsIn, type Rgb } from '../../pixels/raster.js';
import { paintAt, paintsOf, peersOf, type Paint } from '../paints.js';
import { restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

const CLEAR: Colour = { rgb: [0, 0, 0], alpha: 0 };
/** Nobody means text or an icon to stand out less than this. */
const FAINTEST_INK_LEVELS = 8;
const LABELS = { ink: 'colour', fill: 'background', border: 'border colour', outline: 'outline colour' };

function backdropOf(look: Look, finding: FindingOf<'colour'>, { node }: Paint, current: Colour): Rgb {
  const cover = current.alpha * (node.opacity ?? 1);
  if (finding.piece?.ink) return plus(finding.piece.ink.background, finding.piece.ink.backgroundDelta);
  if (cover < 0.9) return plus(finding.page, current.rgb, -cover).map((level) => level / (1 - cover)) as Rgb;
  return rgbAt(look.pair.page, Math.round(right(node.rect)) + 2, Math.round(node.rect.y + node.rect.height / 2));
}

/** Whether a bar lies over a photo, and is not of one colour in the design. The photo's mean colour would pass for its fill. */
function mayShowPhoto({ pair, limits }: Look, { offset }: Finding, { node }: Paint): boolean {
  if (!node.floats) return false;
  const isUnder = (one: PageNode): boolean =>
    one !== node && (one.backgroundImage === 'url' || one.content === 'picture') && contains(grow(one.visible, 1), node.visible);
  const rim = shift({ ...snap(grow(node.visible, -2)), height: 2 }, offset);
  return pair.snapshot.nodes.some(isUnder) && busyness(pair.design, rim) > limits.pixels.levels;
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
    ...(finding.part === 'fill' && current.alpha && mayShowPhoto(look, finding, paint) ? [exact(CLEAR)] : []),
    ...known.slice(0, 1).map(exact),
    ...first.filter(inGamut),
    ...((alpha < 1 || !inGamut(plain)) && !hides ? [opaque] : []),
  ];
}

/** An icon under a badge looks like another shape when only its own colour changes, but its solid parts still show that colour. */
function recolouredIcon(look: Look, finding: Finding): FindingOf<'colour'> | undefined {
  const piece = look.pieces.find(({ kind, found, node }) => kind === 'icon' && found !== 'no' && node.id === finding.node);
  const { core, ink } = piece?.ink ?? {};
  if (finding.type !== 'image' || !core || !ink || levels(minus(core, ink)) <= look.limits.pixels.levels) return undefined;
  return { ...finding, type: 'colour', part: 'ink', page: ink, design: core, slack: look.limits.pixels.levels, piece };
}

/** A picture that is mostly clear looks like another one when the fill behind it changes. */
function recolouredGround(look: Look, finding: Finding): FindingOf<'colour'> | undefined {
  const { type, node, rect, offset } = finding;
  if (type !== 'image' || look.nodes.get(node)?.content !== 'picture') return undefined;
  const ground = lineage(look, node).find(({ fill }) => fill);
  const fill = parseColour(ground?.fill);
  if (!ground || fill?.alpha !== 1) return undefined;
  const spots = spotsIn(rect, 20);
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

/** What is out of place by a pixel or two, or was looked for in the wrong place, also matches better in the colour that lies around it. */
function wouldErase(look: Look, { part, design, slack, node, piece }: FindingOf<'colour'>): boolean {
  if (part === 'ink' && piece?.ink)
    return levels(minus(design, plus(piece.ink.background, piece.ink.backgroundDelta))) <= FAINTEST_INK_LEVELS;
  const { level } = look.limits;
  const mayBeMisplaced = level === 'lossy' || (level === 'export' && look.findings.some((one) => one.type === 'step'));
  if (part !== 'border' || !mayBeMisplaced) return false;
  const around = parseColour(lineage(look, node).find(({ fill }) => fill)?.fill)?.rgb ?? [255, 255, 255];
  return levels(minus(design, around)) <= (level === 'lossy' ? Math.max(14, slack * 2) : slack * 2);
}

/**
 * Whether a fill was held against some other part of a lossy design: nothing of its box was found there, or it would get the colour
 * that lies behind it already.
 */
function isMisplacedFill(look: Look, { part, design, slack }: FindingOf<'colour'>, { node }: Paint): boolean {
  if (part !== 'fill' || look.limits.level !== 'lossy' || node.parent < 0) return false;
  const behind = lineage(look, node.parent).flatMap(({ fill }) => parseColour(fill) ?? []);
  if (!node.fill) return node.content === 'icon' || behind.some(({ rgb }) => levels(minus(design, rgb)) <= slack);
  const holdsFound = look.pieces.some((piece) => piece.found !== 'no' && piece.kind !== 'box' && contains(node.rect, piece.rect));
  const hasText = look.pair.snapshot.lines.some((line) => line.node === node.id);
  return hasText && !holdsFound && sidesFound(look, node.id) < 2;
}

export const colour: FixKind = {
  async *propose({ look, finding: given, lab }) {
    const finding =
      given.type === 'colour' ? withClearestInk(look, given) : (recolouredIcon(look, given) ?? recolouredGround(look, given));
    const paint = finding && paintAt(look, finding);
    if (!paint || wouldErase(look, finding) || isMisplacedFill(look, finding, paint)) return;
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
        guessed: given.type === 'image' && finding.piece?.found === 'roughly',
      });
    }
  },
};
