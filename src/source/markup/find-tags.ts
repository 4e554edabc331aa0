import type { Confidence, SourceLocation } from '../../model/report.js';
import type { ElementFacts, ElementName } from '../../model/styles.js';
import { bestOf } from '../../model/lists.js';
import { SCRIPT, TEMPLATE } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { documentFileOf } from '../repo/urls.js';
import { classListOf } from './class-lists.js';
import { attributeOf, tagsOf, type Tag } from './tags.js';

/** The start tags behind some twins, the element's own first, and all the twins that they make. */
export interface FoundTags {
  tags: Tag[];
  twins: number[];
  via: SourceLocation['via'];
  confidence: Confidence;
}

export const MARKUP = new RegExp(`${TEMPLATE.source}|${SCRIPT.source}`, 'i');

/** The least score that counts as evidence: a name, and an id, the classes, the text or an attribute. */
const MIN_SCORE = 3;
const COMPARED_LETTERS = 40;

/** `className` must be among the classes that the tag spells out. */
export function findTags(repo: Repository, element: ElementFacts, twins: number[], className?: string): FoundTags | undefined {
  const { twinIndex, twinCount } = element;
  const ordered = [...new Set([...twins.filter((twin) => twin === twinIndex), ...twins])];
  const page = documentFileOf(repo, element.documentUrl);
  const written = page ? tagsOf(page).filter((tag) => isTwin(tag, element)) : [];
  if (written.length === twinCount && textScore(written[twinIndex], element) >= 0) {
    return { tags: ordered.map((twin) => written[twin]), twins, via: 'served-file', confidence: 'high' };
  }

  // The most telling kind of clue that any file holds picks the files to read.
  const files = (className ? [[className]] : cluesOf(element)).reduce<SourceFile[]>(
    (found, clues) => (found.length > 0 || clues.length === 0 ? found : markupFilesWith(repo, clues)),
    [],
  );
  const candidates = files
    .flatMap(tagsOf)
    .filter((tag) => !className || classListOf(tag).names.some(({ text }) => text === className));
  const standing = ({ file }: Tag): number => (file === page ? 2 : repo.rank(file.path) > 2 ? -3 : 0);
  const score = (tag: Tag): number => identityScore(tag, element) + contextScore(tag, element);
  const best = bestOf(candidates, (tag) => (score(tag) >= MIN_SCORE ? score(tag) + standing(tag) : -Infinity));
  if (best.length === 0) return undefined;

  const alike = candidates.filter(
    (tag) => standing(tag) >= standing(best[0]) && identityScore(tag, element) === identityScore(best[0], element),
  );
  const oneEach = [alike, alike.filter(({ file }) => best.every((tag) => tag.file === file))].find(
    (list) => list.length === twinCount,
  );
  const found = (tags: Tag[], reached: number[]): FoundTags => ({
    tags,
    twins: reached,
    via: 'search',
    confidence: standing(tags[0]) < 0 ? 'low' : 'medium',
  });
  if (oneEach && twins.length === twinCount) return found([...new Set([best[0], ...oneEach])], twins);
  if (oneEach && Map.groupBy(oneEach, ({ file }) => file).size === 1 && best.includes(oneEach[twinIndex]))
    return found(
      ordered.map((twin) => oneEach[twin]),
      twins,
    );
  if (best.length > 1) return undefined;
  // A component's one tag may make every twin, so an edit is tried on them all unless the others have tags of their own.
  const isAlone = oneEach !== undefined || (alike.length > twinCount && textScore(best[0], element) > 0);
  return found(best, isAlone ? [twinIndex] : Array.from({ length: twinCount }, (_, twin) => twin));
}

function isTwin(tag: Tag, { tag: name, classes }: ElementFacts): boolean {
  return (
    tag.name.toLowerCase() === name.toLowerCase() &&
    [...new Set(classListOf(tag).names.map(({ text }) => text))].join(' ') === classes.join(' ')
  );
}

function cluesOf({ id, classes, text, attributes, tag, ancestors }: ElementFacts): string[][] {
  const longest = (words: string[]): string[] => words.toSorted((a, b) => b.length - a.length).slice(0, 2);
  const members = classes.flatMap((name) => /^_?([a-z]\w*?)_[\w-]+$|^\w+?_(\w+?)__/i.exec(name)?.slice(1).filter(Boolean) ?? []);
  const words = longest(text.slice(0, COMPARED_LETTERS).match(/[\p{L}\d]{3,}/gu) ?? []);
  // A tag without classes is known by little, and all its like are needed to count its twins.
  const bare = 'style' in attributes || words.length === 0 ? [`<${tag}`] : [];
  return [
    [...(id ? [id] : []), ...longest(classes), ...members.map((member) => `.${member}`)],
    [...words, ...bare, ...(classes.length === 0 ? longest(ancestors[0]?.classes ?? []) : [])],
  ];
}

/** What the tag says of itself: its name and classes. */
function identityScore(tag: Tag, element: ElementName): number {
  const isComponent = /^[A-Z]|[.-]/.test(tag.name);
  if (tag.name.toLowerCase() !== element.tag.toLowerCase() && !isComponent) return -Infinity;
  const { names, members, isDynamic } = classListOf(tag);
  const isWritten = (name: string): boolean =>
    names.some(({ text }) => text === name) ||
    members.some((member) => new RegExp(`(^|_)${RegExp.escape(member)}(_|$)`).test(name));
  const classes = element.classes.filter((name) => !/^(svelte|astro|sc|css)-|^s-[\w-]{12}$/.test(name));
  const share = classes.length > 0 ? classes.filter(isWritten).length / classes.length : 0;
  const absent = names.filter(({ text }) => !element.classes.includes(text)).length;
  const missing = isDynamic || isComponent ? 0 : classes.length * (1 - share);
  return (
    (isComponent ? 0 : 1) +
    6 * share -
    (isDynamic ? 0.1 : 3) * absent -
    (isDynamic && element.classes.length === 0 ? 0.5 : 0) -
    Math.min(missing, 2)
  );
}

/** What tells tags of equal names and classes apart: attributes, text and ancestors. */
function contextScore(tag: Tag, element: ElementFacts): number {
  let score = textScore(tag, element);
  for (const { name, value, isExpression } of tag.attributes) {
    const live = name === 'id' ? element.id : element.attributes[name];
    if (name === 'style' && live) score += 1 + 2 * styleLikeness(value, live);
    else if (!isExpression && !/^class|[{<]/.test(name + value) && (live ?? name === 'id'))
      score += (live === value ? 1 : -1) * (name === 'id' ? 6 : 2);
  }
  if (isBareChild(tag, element)) score += 1.5;
  let ancestors = element.ancestors;
  for (let parent = tag.parent, depth = 0; parent && depth < 8; parent = parent.parent, depth++) {
    const known = parent;
    const index = ancestors.findIndex(
      (ancestor) => identityScore(known, ancestor) >= 1 && (attributeOf(known, 'id')?.value ?? ancestor.id) === ancestor.id,
    );
    if (index >= 0) score += classListOf(known).names.length > 0 || attributeOf(known, 'id') ? 0.5 : 0.1;
    ancestors = ancestors.slice(index + 1);
  }
  return score;
}

/** Whether a tag without classes stands in one with just the parent's, which is all that `<li>{item}</li>` is known by. */
function isBareChild({ parent }: Tag, { classes, ancestors }: ElementFacts): boolean {
  const live = ancestors.at(0);
  if (classes.length > 0 || !parent || !live?.classes.length || parent.name.toLowerCase() !== live.tag) return false;
  const written = classListOf(parent).names.map(({ text }) => text);
  return written.toSorted().join(' ') === live.classes.toSorted().join(' ');
}

/** The share of the numbers and words of a written style that the live one has. */
function styleLikeness(written: string, live: string): number {
  const words =
    written
      .replace(/#\w+/g, '')
      .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      .match(/[a-z]+|[\d.]+/g) ?? [];
  const known = new Set(live.toLowerCase().match(/[a-z]+|[\d.]+/g));
  return words.filter((word) => known.has(word)).length / Math.max(words.length, 1);
}

function textScore({ file, end, contentEnd }: Tag, { text }: ElementFacts): number {
  const content = file.text.slice(end, Math.min(contentEnd, end + 4000)).replace(/<!--[^]*?-->|<[^>]*(>|$)/g, '');
  const [fixed] = content.split(/[{@&]/);
  const [ours, theirs] = [fixed, text].map((one) =>
    one
      .replace(/[^\p{L}\d]/gu, '')
      .toLowerCase()
      .slice(0, COMPARED_LETTERS),
  );
  if (!ours || !theirs) return 0;
  return ours.startsWith(theirs) || theirs.startsWith(ours) ? Math.min(4, 1 + Math.min(ours.length, theirs.length) / 2) : -2;
}

export function markupFilesWith(repo: Repository, clues: string[]): SourceFile[] {
  return repo.search(MARKUP, (text) => clues.some((clue) => text.includes(clue))).filter((file) => !repo.ownerOf(file));
}
