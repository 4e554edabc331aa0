import { isSure } from '../../look/locate.js';
import type { Finding, Look, Piece } from '../../look/types.js';
import type { Font, Word } from '../../model/snapshot.js';
import { parseColour } from '../../pixels/colour.js';
import { inkBounds, PALE_INK } from '../../pixels/ink.js';
import { fontVerdicts } from '../font-peers.js';
import { identifyFont } from '../identify-font.js';
import { px, restyle, type Wish } from '../restyle.js';
import { FONT_KEYS, type Guess } from '../specimen.js';
import type { FixKind, Lab, Proposal } from '../types.js';

const PROPERTIES = {
  transform: 'text-transform',
  family: 'font-family',
  sizePx: 'font-size',
  weight: 'font-weight',
  style: 'font-style',
  letterSpacingPx: 'letter-spacing',
};
/** Above this misfit the design has other words, or a font that the page does not have. */
const MAX_MISFIT = { exact: 0.36, export: 0.38, lossy: 0.45 };
const MAX_DOUBTFUL_MISFIT = 0.6;
/** A change of weight adds or takes at least this share of the ink. */
const WEIGHT_MASS = 0.1;

/** The line that shows a font best: a long one on a plain background that starts its text, in an element like this one. */
function clearest(look: Look, piece: Piece): Piece {
  const starts = ({ line }: Piece): boolean =>
    !look.pair.snapshot.lines.some((other) => other.words[0].range[0] === line?.words[0].range[0] && other.rect.y < line.rect.y);
  const alike = look.findings.flatMap((one) =>
    'piece' in one && one.piece?.line?.font === piece.line?.font && one.piece?.node.name === piece.node.name ? one.piece : [],
  );
  const worth = (one: Piece): number =>
    (starts(one) ? Math.min(one.rect.width, 120) : 0) +
    (one.node === piece.node && look.limits.level !== 'lossy' ? 45 : 0) -
    (one.ink?.texture ? 60 : 0);
  return alike.slice(0, 12).reduce((best, one) => (worth(one) > worth(best) ? one : best), piece);
}

/** A placeholder or generated content has no lines of its own, so it was compared as an icon. This makes a line of it. */
function labelPiece(look: Look, id: number): Piece | undefined {
  const piece = look.pieces.find((one) => one.node.id === id);
  const node = look.pair.snapshot.nodes.find((one) => one.label && (one.id === id || one.parent === id));
  if (!piece || !node?.label) return undefined;
  const { text, font: style } = node.label;
  const em = look.pair.snapshot.fonts[style].sizePx;
  const ink = inkBounds(look.pair.page, piece.rect, piece.rect, undefined, PALE_INK) ?? piece.rect;
  const rect = { ...ink, width: Math.min(ink.width, Math.round(em * 8)) };
  const words = [{ text: text.slice(0, 20), rect, range: [-1, 0, 0, 0] as Word['range'] }];
  return { ...piece, node, rect, found: 'no', line: { node: node.id, font: style, after: 0, rect, words } };
}

/** Text that no drawing resembles, such as one painted with a gradient, still shows by its drift how much wider it should be. */
function stretched({ shape, rect, line, node }: Piece, own: Font): Guess[] {
  if (!shape || !line || Math.abs(shape.drift) < 1.5) return [];
  // Other words have another width too, so for plain text only a trial can tell.
  const unproven = !!parseColour(node.ink)?.alpha;
  const spacing = own.letterSpacingPx * line.words.reduce((sum, word) => sum + word.text.length + 1, -1);
  const sizePx = own.sizePx * (1 + shape.drift / (rect.width - spacing));
  return [{ font: { ...own, sizePx }, misfit: 0, anchor: rect, advance: rect.width / 2, designWidth: rect.width / 2, unproven }];
}

async function guessesFor(lab: Lab, look: Look, piece: Piece, own: Font): Promise<Guess[]> {
  const { line, found } = piece;
  // In a much larger size, the design may break the line after its first word, or after two where that is too short to find.
  const start = line?.words.slice(0, line.words[0].text.length >= 4 ? 1 : 2) ?? [];
  const mayBreak = line && found === 'no' && line.words.length > start.length;
  const doubtful: Guess[] = [];
  for (const sample of mayBreak ? [piece, { ...piece, line: { ...line, words: start } }] : [piece]) {
    const guesses = await identifyFont(lab, look, sample);
    if (guesses[0]?.misfit <= MAX_MISFIT[look.limits.level] * (sample === piece ? 1 : 0.6)) return guesses;
    doubtful.push(...guesses.slice(0, 1));
  }
  // Small text on a photo fits badly at best. Other words would not fit best in a size so far from their own.
  const resized = doubtful.find(
    ({ font, misfit }) =>
      misfit <= MAX_DOUBTFUL_MISFIT &&
      Math.abs(font.sizePx / own.sizePx - 1) > 0.1 &&
      FONT_KEYS.every((key) => key === 'sizePx' || font[key] === own[key]),
  );
  return resized ? [{ ...resized, unproven: true }] : stretched(piece, own);
}

/** The line whose font may account for a finding. */
function suspectOf(look: Look, finding: Finding): Piece | undefined {
  if (finding.type === 'image') return labelPiece(look, finding.node);
  if (finding.type === 'extra' || (finding.type === 'glyphs' && !finding.words)) return finding.piece;
  if (finding.type !== 'colour' || !finding.piece) return undefined;
  const { ink, shape, line } = finding.piece;
  const heavy = Math.abs(ink?.mass ?? 0) > WEIGHT_MASS && Math.abs(shape?.drift ?? 0) + (shape?.residual ?? 0) * 4 > 0.3;
  return !heavy ? undefined : line ? finding.piece : labelPiece(look, finding.node);
}

/** A font is wrong in all of an element's lines. Where most of them fit, the odd one is noise, or has other words. */
function isOutvoted({ pieces, findings, limits }: Look, { node, line }: Piece): boolean {
  const own = pieces.filter((one) => one.node === node && one.line?.font === line?.font);
  const fitting = own.filter((piece) => isSure(piece) && !findings.some((one) => 'piece' in one && one.piece === piece));
  return limits.level === 'lossy' && own.length >= 3 && fitting.length > own.length * 0.6;
}

export const font: FixKind = {
  async *propose({ look, finding, lab }) {
    const suspect = suspectOf(look, finding);
    if (!suspect?.line || isOutvoted(look, suspect)) return;
    const piece = clearest(look, suspect);
    const own = look.pair.snapshot.fonts[suspect.line.font];
    const guesses = await guessesFor(lab, look, piece, own);
    const text = (value: Font[keyof Font], key: string): string => (key.endsWith('Px') ? px(Number(value)) : String(value));
    const proposed = new Set<string>();

    for (const guess of guesses.slice(0, 3)) {
      const keys = FONT_KEYS.filter((key) => guess.font[key] !== own[key]);
      if (!keys.length || guess.misfit > guesses[0].misfit + 0.06) return;
      // The width that is still off goes to the size or the spacing, whichever this guess changes.
      const [off, letters] = [guess.designWidth - guess.advance, guess.advance / guess.font.sizePx / 0.55];
      const wanted = {
        ...guess.font,
        sizePx: guess.font.sizePx * (keys.includes('letterSpacingPx') ? 1 : 1 + off / guess.advance),
        letterSpacingPx: guess.font.letterSpacingPx + off / letters,
      };
      const widthError = { exact: 0.5, export: 0.9, lossy: 1.3 + guess.advance * 0.008 }[look.limits.level];
      const slacks = {
        sizePx: Math.max(0.04, (wanted.sizePx * widthError) / guess.advance),
        letterSpacingPx: Math.max(0.02, widthError / letters),
      };
      const wishes = new Map<string, Wish>();
      for (const key of keys) {
        const property = PROPERTIES[key];
        const slack = key === 'sizePx' || key === 'letterSpacingPx' ? slacks[key] : 0;
        const label = `${key} ${slack ? Math.round(Number(wanted[key]) * 4) : wanted[key]}`;
        // A design's sizes are whole pixels, so what is left of one is the font's version or its spacing.
        if (key === 'sizePx' && look.limits.level === 'lossy' && Math.abs(Math.round(wanted.sizePx) - own.sizePx) < 0.3) continue;
        if (slack && Math.abs(Number(wanted[key]) - Number(own[key])) < slack / 2) continue;
        const isRoughSpacing = key === 'letterSpacingPx' && look.limits.level === 'lossy';
        const verdicts = await fontVerdicts(lab, look, piece, (other) => {
          if (key === 'sizePx') return { ...other, sizePx: (other.sizePx * wanted.sizePx) / own.sizePx };
          // Some spacing brings any text that is too narrow nearer to a lossy design.
          return isRoughSpacing && other.sizePx !== own.sizePx ? other : { ...other, [key]: wanted[key] };
        });
        wishes.set(label, {
          kind: 'typography',
          node: piece.node.id,
          property,
          label: property,
          from: text(own[key], key),
          to: text(wanted[key], key),
          // What a spacing is rounded by adds up over a line that is longer than the sample.
          slack: isRoughSpacing ? Math.max(0.02, slack / 3) : slack,
          peers: [...verdicts].map(([id, verdict]) => [id, property, verdict]),
          isCurrent: () => true,
          guessed: guess.unproven,
        });
      }
      const together = async (): Promise<Proposal[]> => {
        const set: Proposal[] = [];
        for (const wish of wishes.values()) set.push(await restyle(lab, wish));
        return set;
      };
      // Spacing makes up for the width of another size or face, and compression may hide what each change gains alone.
      const inseparable = keys.includes('letterSpacingPx') || look.limits.level === 'lossy';
      if (wishes.size > 1 && guess === guesses[0] && inseparable) yield together();
      for (const [label, wish] of wishes) {
        if (!proposed.has(label)) yield restyle(lab, wish);
        proposed.add(label);
      }
    }
  },
};
