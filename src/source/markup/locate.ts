import type { SourceLocation } from '../../model/report.js';
import type { ElementFacts } from '../../model/styles.js';
import { bestOf } from '../../model/lists.js';
import type { Repository } from '../repo/repository.js';
import { findTags, MARKUP } from './find-tags.js';

const TEXT_HOLDER = new RegExp(`${MARKUP.source}|\\.json$`, 'i');
const MAX_WORDS = 12;

/** The element's start tag or, given `text`, those words: in the element's markup, or in the one file that holds them. */
export function locateMarkup(repo: Repository, element: ElementFacts, text?: string): SourceLocation | undefined {
  const found = findTags(repo, element, [element.twinIndex]);
  const tag = found?.tags[0];
  const atTag = found && tag && { ...tag.file.placeOf(tag.start), via: found.via, confidence: found.confidence };
  if (!text?.trim()) return atTag;
  const pattern = patternOf(text);
  const content = tag?.file.text.slice(tag.end, tag.contentEnd).replace(/<[^>]*>/g, (inner) => ' '.repeat(inner.length));
  const within = content?.search(pattern) ?? -1;
  if (tag && atTag && within >= 0) return { ...atTag, ...tag.file.placeOf(tag.end + within) };
  const holders = repo.search(TEXT_HOLDER, (source) => source.search(pattern) >= 0).filter((file) => !repo.ownerOf(file));
  const places = bestOf(holders, (file) => (file === tag?.file ? 1 : -Math.max(repo.rank(file.path), 1))).flatMap((file) =>
    [...file.text.matchAll(pattern)].map(({ index }) => file.placeOf(index)),
  );
  return places.length === 1 ? { ...places[0], via: 'search', confidence: 'medium' } : atTag;
}

/** In a source, words may be wrapped over lines, and a character may be an entity or an escape. */
function patternOf(text: string): RegExp {
  const words = text.trim().split(/\s+/).slice(0, MAX_WORDS);
  const spelt = words.map((word) =>
    [...word].map((letter) => (/\w/.test(letter) ? letter : `(?:\\\\?${RegExp.escape(letter)}|&#?\\w+;)`)).join(''),
  );
  return new RegExp(`(?<!\\w)${spelt.join('(?:\\s|&nbsp;)+')}(?!\\w)`, 'g');
}
