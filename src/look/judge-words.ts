import { area, grow, intersect, rounded, snap, union, type Point } from '../model/geometry.js';
import type { Word } from '../model/snapshot.js';
import { fitShapes } from '../pixels/glyphs.js';
import { shapeHolds, usualMass, type Limits } from './limits.js';
import { find, isSure } from './locate.js';
import { emOf, inkAt } from './measure-ink.js';
import type { Finding, Pair, Piece } from './types.js';

/**
 * Looks for a line's words one by one. Where most are there, the font is right: the design breaks the line elsewhere, or has
 * other words in places. Gives nothing where the font is in doubt.
 */
export function judgeWords(pair: Pair, piece: Piece, words: Word[], limits: Limits): Finding[] | undefined {
  if (words.length < 2) return undefined;
  const em = emOf(pair, piece);
  const reaches = [
    { x: Math.round(em * 3), y: 2 },
    { x: Math.round(piece.rect.width + em * 6), y: Math.round(em * 3.6) },
  ];
  const placed: NonNullable<Piece['words']> = [];
  const absent: Word[] = [];
  const lossy = limits.level === 'lossy';
  /** The words whose letters are all there. One that is still not placed is kerned otherwise. */
  const spelt = new Set<Word>();
  const isLong = (word: Word): boolean => word.rect.width > em * 1.7;
  const length = (list: Word[]): number => list.reduce((sum, word) => sum + word.rect.width, 0);
  const place = (word: Word, priors: Point[], wide: boolean): Point | undefined => {
    const rect = intersect(snap(grow(word.rect, 1, 0)), piece.rect);
    const found = area(rect) > 9 && find(pair, rect, priors, wide ? reaches : [], () => true);
    if (!found || !(isSure(found) || lossy)) return undefined;
    const shape = fitShapes(pair.page, pair.design, rect, found.offset, em);
    if (Math.abs(inkAt(pair, piece, rect, found.offset).mass - usualMass(limits, piece)) >= limits.mass + 0.12) return undefined;
    if (lossy && isLong(word) && shape.worst <= limits.worstWindow) spelt.add(word);
    return isSure(found) && shapeHolds({ ...shape, drift: shape.drift * 1.5 }, rect, limits) ? shape.offset : undefined;
  };
  // Long words go first: a short one fits in too many places, so it is only looked for beside them.
  const offsets = new Map<Word, Point>();
  for (const word of words.filter(isLong)) {
    const offset = place(word, [rounded([...offsets.values()].at(-1) ?? piece.offset)], true);
    if (offset) offsets.set(word, offset);
    else if (absent.push(word) >= 3 && !offsets.size) return undefined;
  }
  absent.length = 0;
  /** A line's first word may end the design's line above, and its last start the one below. */
  const acrossBreak = (word: Word, beside: Point): Point | undefined => {
    const way = word === words[0] ? -1 : word === words.at(-1) ? 1 : 0;
    const offset = lossy && way ? place(word, [rounded(beside)], true) : undefined;
    const rows = offset && ((offset.y - beside.y) * way) / em;
    return offset && rows && rows > 0.8 && rows < 2.2 && (beside.x - offset.x) * way > em * 3 ? offset : undefined;
  };
  words.forEach((word, at) => {
    const beside = [placed.at(-1)?.offset, ...words.slice(at + 1).map((next) => offsets.get(next))]
      .filter((offset) => !!offset)
      .slice(0, 2);
    const offset = isLong(word)
      ? offsets.get(word)
      : (place(word, [...beside.map(rounded), piece.offset], false) ?? acrossBreak(word, beside[0] ?? piece.offset));
    if (offset) placed.push({ word, offset });
    else absent.push(word);
  });
  // Words that creep along their line are set in another size or spacing.
  const creeping = placed.slice(1).filter(({ word, offset }, at) => {
    const step = Math.abs(offset.x - placed[at].offset.x);
    return (
      words.indexOf(word) === words.indexOf(placed[at].word) + 1 &&
      Math.abs(offset.y - placed[at].offset.y) < em / 2 &&
      step > limits.drift / 3
    );
  });
  const rewrapped = placed.some(({ offset }) => Math.abs(offset.y - placed[0].offset.y) > em / 2);
  if (length(absent) > length(words) * 0.62 || creeping.length > (placed.length - 1) / 3 || !(rewrapped || absent.length))
    return undefined;
  if (absent.filter((word) => spelt.has(word)).length > Math.max(1, words.length / 4)) return undefined;
  // At a moved line break, a short word may be alone on the other line.
  const wrong = absent.filter((word) => !spelt.has(word) && (isLong(word) || !rewrapped));
  if (rewrapped || wrong.length) {
    piece.words = rewrapped ? placed : placed.slice(0, 1);
    piece.offset = rounded(placed[0].offset);
  }
  if (!wrong.length) return [];
  const rect = snap(intersect(union(wrong.map((word) => word.rect)), piece.rect));
  const text = wrong.map((word) => word.text).join(' ');
  return [
    {
      type: 'glyphs',
      node: piece.node.id,
      rect,
      offset: piece.offset,
      weight: 100 + (length(wrong) * em) / 4,
      piece,
      words: text,
    },
  ];
}
