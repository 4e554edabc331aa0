import { usualMass } from '../look/limits.js';
import type { Look, Piece } from '../look/types.js';
import { fromEdges, type Point, type Rect } from '../model/geometry.js';
import type { DrawnText } from '../model/live.js';
import type { Font } from '../model/snapshot.js';
import { fitShapes } from '../pixels/glyphs.js';
import { fitInk } from '../pixels/ink.js';
import { blank, type Raster, type Rgb } from '../pixels/raster.js';
import { search, template } from '../pixels/template.js';
import type { Lab } from './types.js';

/** A font held against the design's text. */
export interface Guess {
  font: Font;
  /** Lower is better; under about 0.2 the glyphs agree. */
  misfit: number;
  /** Where the design's text starts, at half its height, and how wide it is there and as drawn. */
  anchor: Point;
  designWidth: number;
  advance: number;
  /** Whether only a trial can tell that the design has this font. */
  unproven?: boolean;
}

interface Drawing {
  font: Font;
  advance: number;
  raster: Raster;
  rect: Rect;
}

/** The first words of a line, ready to be drawn in other fonts and held against the design. */
export interface Specimen {
  own: Font;
  text: string;
  /** Whether its letter spacing grows with its size. */
  scales: boolean;
  draw: (words: string, fonts: Font[]) => Promise<Drawing[]>;
  /** Rates each font at its anchor, or all at the first. */
  rate: (fonts: Font[], anchors: Point[]) => Promise<Guess[]>;
  /** Looks for the words in each font, and rates the few likeliest finds. */
  seek: (fonts: Font[]) => Promise<Guess[]>;
}

export const FONT_KEYS = ['transform', 'family', 'sizePx', 'weight', 'style', 'letterSpacingPx'] as const;
/** The misfit that each changed property must make up for; spacing that the author did not set counts for more. */
const CHANGE_COST = 0.025;
/** A design's sizes are whole pixels, which counts where compression hides the finer evidence. */
const FRACTION_COST = 0.04;
const MAX_PUSH_PX = 160;

export function cased(text: string, transform: string): string {
  if (transform === 'capitalize') return text.replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase());
  return transform === 'uppercase' ? text.toUpperCase() : transform === 'lowercase' ? text.toLowerCase() : text;
}

function paint({ width, height, base64, margin }: DrawnText, ink: Rgb, background: Rgb): { raster: Raster; rect: Rect } {
  const raster = blank({ width, height });
  Buffer.from(base64, 'base64').forEach((alpha, at) => {
    for (let c = 0; c < 3; c++) raster.data[at * 4 + c] = background[c] + ((ink[c] - background[c]) * alpha) / 255;
  });
  return { raster, rect: fromEdges(margin - 1, margin - 1, width - margin, height - margin + 1) };
}

export async function specimenOf(lab: Lab, look: Look, piece: Piece): Promise<Specimen | undefined> {
  const { line, ink } = piece;
  if (!line || !ink) return undefined;
  const { design, snapshot } = look.pair;
  const own = snapshot.fonts[line.font];
  // The design may break the line sooner, so the sample stops well short of its end.
  const wraps = snapshot.lines.some((other) => other !== line && other.words[0].range[0] === line.words[0].range[0]);
  const room = wraps ? line.rect.width * 0.62 : own.sizePx * 22;
  const text = line.words
    .filter((word, at) => !at || word.rect.x + word.rect.width - line.rect.x <= room)
    .map((word) => word.text)
    .join(' ');
  if (!text.trim()) return undefined;

  // A spacing in em grows with the size, and is no change of its own.
  const spacings = own.letterSpacingPx ? await lab.knobs([[line.node, 'letter-spacing']], false) : [];
  const scales = spacings.some(({ node, declared }) => node === line.node && /\dem$/.test(declared));
  const asDrawn = (font: Font): Font =>
    scales ? { ...font, letterSpacingPx: (font.letterSpacingPx * font.sizePx) / own.sizePx } : font;

  async function draw(words: string, fonts: Font[]): Promise<Drawing[]> {
    const drawn = await lab.drawText(fonts.map((font) => [cased(words, font.transform), asDrawn(font)]));
    return drawn
      .map((one, at) => ({
        font: fonts[at],
        advance: one.advance,
        ...paint(one, ink?.ink ?? [0, 0, 0], ink?.background ?? [255, 255, 255]),
      }))
      .filter(({ rect }) => rect.width > 2 && rect.height > 2);
  }
  const lookFor = (raster: Raster, rect: Rect, anchor: Point, reach: Point): ReturnType<typeof search> =>
    search(
      template(raster, rect),
      design,
      { x: Math.round(anchor.x - rect.x), y: Math.round(anchor.y - rect.y - rect.height / 2) },
      reach,
    );
  const changes = (font: Font): number =>
    FONT_KEYS.reduce((sum, key) => sum + (font[key] === own[key] ? 0 : key === 'letterSpacingPx' && !own[key] ? 2.5 : 1), 0);

  async function rate(fonts: Font[], anchors: Point[]): Promise<Guess[]> {
    return (await draw(text, fonts)).flatMap(({ font, advance, raster, rect }, at) => {
      const anchor = anchors[at] ?? anchors[0];
      // Only the start is matched, since a wrong width would pull the whole aside.
      const [match] = lookFor(raster, { ...rect, width: Math.min(rect.width, Math.round(font.sizePx * 3)) }, anchor, {
        x: 3,
        y: Math.ceil(font.sizePx / 4) + 1,
      });
      if (!match) return [];
      const { residual, drift, offset } = fitShapes(raster, design, rect, match.offset, Math.max(10, font.sizePx));
      const { mass } = fitInk(raster, design, rect, match.offset, () => ink?.ink ?? [0, 0, 0]);
      const heavier = Math.min(0.4, Math.abs(mass - usualMass(look.limits, piece)));
      const misfit =
        residual +
        Math.min(0.5, (2.5 * Math.abs(drift)) / advance + Math.abs(drift) / 60) +
        0.2 * heavier +
        CHANGE_COST * changes(font) +
        (look.limits.level === 'lossy' && Math.abs(font.sizePx - Math.round(font.sizePx)) > 0.22 ? FRACTION_COST : 0);
      return {
        font,
        misfit,
        advance,
        designWidth: advance + drift,
        anchor: { x: rect.x + offset.x, y: rect.y + rect.height / 2 + offset.y },
      };
    });
  }

  // Text that was not found has a neighbour's offset. Where it has pushed that neighbour along, it starts at the offset above it.
  const above = piece.found === 'no' && look.chains.y.findLast((mark) => mark.position <= piece.rect.y);
  const pushed = above ? Math.max(-MAX_PUSH_PX, Math.min(MAX_PUSH_PX, piece.offset.y - above.offset)) : 0;
  const start = { x: piece.rect.x + piece.offset.x, y: piece.rect.y + piece.rect.height / 2 + piece.offset.y - pushed / 2 };
  const reach = {
    x: Math.round(Math.min(400, 24 + piece.rect.width * 0.4)),
    y: Math.round(piece.found === 'no' ? own.sizePx * 2 + 30 + Math.abs(pushed) / 2 : own.sizePx / 2 + 2),
  };
  async function seek(fonts: Font[]): Promise<Guess[]> {
    const seeds = (await draw([...text].slice(0, 8).join('').trim(), fonts))
      .flatMap(({ font, raster, rect }) =>
        lookFor(raster, rect, start, reach)
          .slice(0, 2)
          .map(({ offset, score }) => {
            const anchor = { x: rect.x + offset.x, y: rect.y + rect.height / 2 + offset.y };
            return {
              font,
              anchor,
              score:
                score - 0.008 * Math.log2(1 + Math.hypot(anchor.x - start.x, 2 * (anchor.y - start.y))) - 0.01 * changes(font),
            };
          }),
      )
      .sort((a, b) => b.score - a.score)
      .slice(0, 5);
    return rate(
      seeds.map((seed) => seed.font),
      seeds.map((seed) => seed.anchor),
    );
  }

  return { own, text, scales, draw, rate, seek };
}
