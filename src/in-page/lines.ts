import { area, intersect, union, type Point, type Rect } from '../model/geometry.js';
import type { Font, Word } from '../model/snapshot.js';
import { toRect } from './dom.js';
import { textId } from './nodes.js';

/** Scripts without spaces are cut into short runs, so that they too can be followed across a line break. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,4}|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;

const range = new Range();

export function boxesOf(text: Text, start: number, end: number): DOMRect[] {
  range.setStart(text, start);
  range.setEnd(text, end);
  return [...range.getClientRects()];
}

export function fontOf(style: CSSStyleDeclaration): Font {
  return {
    family: style.fontFamily,
    sizePx: parseFloat(style.fontSize),
    weight: Number(style.fontWeight),
    style: style.fontStyle,
    letterSpacingPx: parseFloat(style.letterSpacing) || 0,
    transform: style.textTransform,
    decoration: style.textDecorationLine,
  };
}

/** A text node's visible words, line by line. */
export function linesOf(text: Text, lineHeightPx: number, origin: Point, clip: Rect): { rect: Rect; words: Word[] }[] {
  const lines: Word[][] = [];
  for (const { 0: token, index } of text.data.matchAll(WORD)) {
    const boxes = boxesOf(text, index, index + token.length);
    boxes.forEach((box, at) => {
      const rect = toRect(box, origin);
      if (area(intersect(rect, clip)) < area(rect) / 2 || rect.width < 1) return;
      const word: Word = { text: boxes.length > 1 ? '' : token, rect, range: [textId(text), index, index + token.length, at] };
      const line = lines.at(-1);
      if (line && Math.abs(line[0].rect.y - rect.y) < rect.height / 4) line.push(word);
      else lines.push([word]);
    });
  }
  return lines.map((words) => {
    const rect = union(words.map((word) => word.rect));
    // A font's box can be taller than the line, and would then take in the next line's glyphs.
    const excess = Math.max(0, rect.height - Math.max(lineHeightPx || rect.height, rect.height * 0.7));
    return { words, rect: intersect({ ...rect, y: rect.y + excess / 2, height: rect.height - excess }, clip) };
  });
}
