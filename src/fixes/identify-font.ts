import type { Look, Piece } from '../look/types.js';
import type { Font } from '../model/snapshot.js';
import { cased, specimenOf, type Guess, type Specimen } from './specimen.js';
import type { Lab } from './types.js';

/** From under half to over three times, the nearest first. A heading that has lost its size falls far; little text grows as much. */
const SIZE_STEPS = Array.from({ length: 40 }, (_, at) => 1.06 ** ((at % 2 ? 1 : -1) * (1 + (at >> 1)))).filter(
  (step) => step > 0.44,
);
/** A line that ends further than this from the design's would still be reported. */
const MAX_LINE_ERROR_PX = 3;
/** What the misfit rises by for a spacing that was not there, and a little more. */
const SPACING_ALLOWANCE = 0.1;

/** The other faces and cases that the text could be set in. */
async function alternatives(lab: Lab, look: Look, own: Font, text: string): Promise<Font[]> {
  const web = await lab.webFonts();
  const first = (family: string): string => family.split(',')[0].replaceAll('"', '').trim();
  const families = new Map([
    ...Object.keys(web).map((name): [string, string] => [name, `"${name}"`]),
    ...look.pair.snapshot.fonts.map(({ family }): [string, string] => [first(family), family]),
  ]);
  const weights = web[first(own.family)] ?? [400, 700];
  const cases = new Map(
    ['capitalize', 'lowercase', 'uppercase', 'none', own.transform].map((transform) => [cased(text, transform), transform]),
  );
  return [
    ...[...cases.values()].filter((transform) => transform !== own.transform).map((transform) => ({ ...own, transform })),
    ...weights
      .filter((weight) => weight !== own.weight && Math.abs(weight - own.weight) <= 400)
      .map((weight) => ({ ...own, weight })),
    ...[...families]
      .filter(([name]) => name !== first(own.family) && !/icon|awesome|symbol|fallback/i.test(name))
      .slice(0, 4)
      .map(([, family]) => ({ ...own, family })),
    { ...own, style: own.style === 'normal' ? 'italic' : 'normal' },
  ];
}

/** Works out which font the design sets a line in, by drawing its words in many and keeping those that fit, best first. */
export async function identifyFont(lab: Lab, look: Look, piece: Piece): Promise<Guess[]> {
  const specimen = await specimenOf(lab, look, piece);
  if (!specimen) return [];
  const { own, text, scales, draw, rate, seek } = specimen;
  const others = await alternatives(lab, look, own, text);
  const spaced = [-0.06, 0.06, 0.14, 0.25].map((em) => ({
    ...own,
    letterSpacingPx: Math.max(-0.1 * own.sizePx, own.letterSpacingPx + em * own.sizePx),
  }));
  const sized = (font: Font, count: number): Font[] =>
    SIZE_STEPS.slice(0, count).map((step) => ({ ...font, sizePx: font.sizePx * step }));
  const rough = [
    own,
    ...others,
    ...spaced,
    ...sized(own, piece.found === 'no' ? SIZE_STEPS.length : 6),
    ...others.filter((font) => font.transform !== own.transform).flatMap((font) => sized(font, 4)),
  ];
  const byMisfit = (a: Guess, b: Guess): number => a.misfit - b.misfit;
  const toWidth = ({ font, advance }: Pick<Guess, 'font' | 'advance'>, width: number): Font => {
    const spacing = scales ? 0 : font.letterSpacingPx * text.length;
    return { ...font, sizePx: (font.sizePx * (width - spacing)) / (advance - spacing) };
  };
  const seeded = await seek(rough);
  const [best] = [
    ...seeded,
    ...(await rate(
      seeded.map((guess) => toWidth(guess, guess.designWidth)),
      seeded.map((guess) => guess.anchor),
    )),
  ].sort(byMisfit);
  if (!best) return [];

  // Every face is tried as it is, and at the size or the spacing that gives it the design's width.
  const faces = await draw(text, [
    own,
    ...others,
    ...others
      .filter((font) => font.weight !== own.weight && best.font.family !== own.family)
      .map(({ weight }) => ({ ...best.font, weight })),
  ]);
  const fitted = faces.flatMap((face) => [
    face.font,
    toWidth(face, best.designWidth),
    { ...face.font, letterSpacingPx: face.font.letterSpacingPx + (best.designWidth - face.advance) / text.length },
  ]);
  // A design often sets a whole size with some spacing, where the page came to a like width with the size alone.
  const families =
    look.limits.level === 'lossy' ? faces.filter(({ font }) => font.family !== own.family && font.weight === own.weight) : [];
  const respaced = (scales || look.limits.level === 'exact' ? [] : [faces[0], ...families])
    .flatMap(({ font, advance }) => {
      const natural = advance - own.letterSpacingPx * text.length;
      return [-2, -1, 0, 1, 2]
        .map((by) => Math.round(own.sizePx) + by)
        .map((sizePx) => ({
          ...font,
          sizePx,
          letterSpacingPx: (best.designWidth - (natural * sizePx) / own.sizePx) / text.length,
        }));
    })
    .filter(({ sizePx, letterSpacingPx }) => sizePx !== own.sizePx && Math.abs(letterSpacingPx) < sizePx * 0.3);
  // A few letters show no spacing in a lossy design: two versions of a font differ as much.
  const showsSpacing = look.limits.level !== 'lossy' || text.length > 4;
  const usable = [...fitted, ...respaced].filter(
    (font) => font.sizePx > 4 && (showsSpacing || font.letterSpacingPx === own.letterSpacingPx),
  );
  const guesses = (await rate(usable, [best.anchor])).sort(byMisfit);
  const [first] = guesses;
  if (!first || look.limits.level !== 'lossy' || scales || !showsSpacing) return guesses;
  const [whole] = (await rate(inWholeSizes(first, specimen, piece), [first.anchor])).sort(byMisfit);
  return whole?.misfit < first.misfit + (first.font.letterSpacingPx === own.letterSpacingPx ? SPACING_ALLOWANCE : 0)
    ? [{ ...whole, misfit: Math.min(whole.misfit, first.misfit) }, ...guesses]
    : guesses;
}

/**
 * A guess in the whole sizes around its own, each with the spacing that keeps its width. There are none where its size can
 * simply be rounded.
 */
function inWholeSizes({ font, advance, designWidth }: Guess, { own, text }: Specimen, { rect }: Piece): Font[] {
  const nearest = Math.round(font.sizePx);
  const isSpaced = Math.abs(font.letterSpacingPx - own.letterSpacingPx) > font.sizePx * 0.03;
  const lineErrorPx = (rect.width * Math.abs(nearest - (font.sizePx * designWidth) / advance)) / own.sizePx;
  const sizes = isSpaced
    ? [-4, -3, -2, -1, 1, 2].map((by) => nearest + by)
    : lineErrorPx > MAX_LINE_ERROR_PX && font.letterSpacingPx === own.letterSpacingPx
      ? [Math.floor(font.sizePx), Math.ceil(font.sizePx)]
      : [];
  const natural = (advance - font.letterSpacingPx * text.length) / font.sizePx;
  return sizes.map((sizePx) => ({ ...font, sizePx, letterSpacingPx: (designWidth - natural * sizePx) / text.length }));
}
