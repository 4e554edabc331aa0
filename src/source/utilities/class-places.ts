import type { Edit } from '../../model/report.js';
import type { ElementFacts, Variants } from '../../model/styles.js';
import type { Word } from '../css/words.js';
import { bestOf } from '../../model/lists.js';
import { CLASS_ATTRIBUTE, classListOf, namesInText, STRING, type ClassName } from '../markup/class-lists.js';
import { findTags, markupFilesWith, type FoundTags } from '../markup/find-tags.js';
import { tagsOf, type Tag } from '../markup/tags.js';
import { SCRIPT } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';

/** Where a class is written, or where one can be added. */
export interface ClassPlace {
  file: SourceFile;
  start: number;
  /** Writes these classes in place of the current one, or adds them. */
  edit: (classNames: string[]) => Edit;
}

export type ClassPlaces = Omit<FoundTags, 'tags'> & {
  places: ClassPlace[];
  /** In a component, the classes that are always written together with this one. */ together: Word[];
};

export function findClassPlaces(
  repo: Repository,
  element: ElementFacts,
  twins: number[],
  className?: string,
): ClassPlaces | undefined {
  const found = findTags(repo, element, twins, className);
  if (!found) return className ? inStrings(repo, element, className) : undefined;
  const places = found.tags.map((tag) => {
    const word = classListOf(tag).names.find(({ text }) => text === className);
    return word ? placeOfWord(tag.file, word) : className ? undefined : placeToAdd(tag, element);
  });
  if (!places.every((place) => place !== undefined)) return undefined;
  const { names, isDynamic } = classListOf(found.tags[0]);
  const present = names.filter(({ text }) => element.classes.includes(text));
  // The first string of a dynamic list is the component's base, and a class is added there.
  const strings = [present.at(0)?.string, present.find(({ text }) => text === className)?.string];
  const together = present.filter(({ string }) => strings.includes(string));
  return { ...found, places, together: isDynamic && places.length === 1 ? together : [] };
}

/** Where a class can be added to one variant of a component: in the string that holds the classes which its tag does not spell out. */
export function variantPlaces(repo: Repository, element: ElementFacts, { together }: ClassPlaces): ClassPlaces | undefined {
  const own = together.length > 0 && element.classes.findLast((name) => !together.some(({ text }) => text === name));
  const found = own && inStrings(repo, element, own);
  if (!found || found.together.length < 2) return undefined;
  const [place] = found.places;
  return { ...found, places: [{ ...place, edit: (classNames) => place.edit([own, ...classNames]) }] };
}

/** A single class is too little to know a component's elements by. */
export function variantsOf(repo: Repository, names: Word[]): Variants | undefined {
  const classes = [...new Set(names.map(({ text }) => text))];
  if (classes.length < 2) return undefined;
  const except = markupFilesWith(repo, [classes[0]])
    .flatMap(tagsOf)
    .map(classListOf)
    .filter((list) => !list.isDynamic && classes.every((name) => list.names.some(({ text }) => text === name)))
    .map((list) =>
      list.names
        .map(({ text }) => text)
        .sort()
        .join(' '),
    );
  return { classes, except };
}

/** A class list that is kept apart from its tag, as in a `cva()` call or a constant. */
function inStrings(repo: Repository, element: ElementFacts, className: string): ClassPlaces | undefined {
  const lists = markupFilesWith(repo, [className])
    .filter((file) => /\.(vue|svelte|astro)$/.test(file.path) || SCRIPT.test(file.path))
    .flatMap((file) =>
      [...file.text.matchAll(STRING)]
        .filter(({ 0: string, index }) => string.includes(className) && !isOtherTags(file, index, element))
        .map(({ 0: string, index }) => ({ file, names: namesInText(string.slice(1, -1), index + 1) })),
    )
    .filter(({ names }) => names.some(({ text }) => text === className));
  const best = bestOf(lists, ({ file, names }) => {
    const present = names.filter(({ text }) => element.classes.includes(text)).length;
    return present >= names.length * 0.8 && repo.rank(file.path) <= 1 ? present : -Infinity;
  });
  if (best.length !== 1) return undefined;
  const word = best[0].names.find(({ text }) => text === className) as ClassName;
  return {
    places: [placeOfWord(best[0].file, word)],
    twins: Array.from({ length: element.twinCount }, (_, twin) => twin),
    together: best[0].names.filter(({ text, string }) => string === word.string && element.classes.includes(text)),
    via: 'search',
    confidence: 'medium',
  };
}

/** Whether a string is the whole class list of a plain tag, and so can only be that tag's. */
function isOtherTags(file: SourceFile, start: number, element: ElementFacts): boolean {
  const tag = tagsOf(file).find((one) =>
    one.attributes.some(({ name, valueStart }) => CLASS_ATTRIBUTE.test(name) && valueStart === start + 1),
  );
  return !!tag && /^[a-z\d]+$/.test(tag.name) && (tag.name !== element.tag || !classListOf(tag).isDynamic);
}

export function placeOfWord(file: SourceFile, { start, end }: Word): ClassPlace {
  const edit = (classNames: string[]): Edit => {
    if (classNames.length > 0) return file.edit(start, end, classNames.join(' '));
    if (file.text[end] === ' ') return file.edit(start, end + 1, '');
    return file.edit(file.text[start - 1] === ' ' ? start - 1 : start, end, '');
  };
  return { file, start, edit };
}

function placeToAdd(tag: Tag, { classes }: ElementFacts): ClassPlace | undefined {
  const { file } = tag;
  const at = (start: number, write: (text: string) => string): ClassPlace => ({
    file,
    start,
    edit: (classNames) => file.edit(start, start, write(classNames.join(' '))),
  });
  const attribute = tag.attributes.find(({ name }) => CLASS_ATTRIBUTE.test(name));
  if (!attribute)
    return at(tag.start + tag.name.length + 1, (text) => ` ${SCRIPT.test(file.path) ? 'className' : 'class'}="${text}"`);
  const { names, isDynamic } = classListOf(tag);
  const present = names.filter(({ text }) => classes.includes(text));
  // In a dynamic list the first class is the one least likely to be under a condition.
  const last = isDynamic ? present[0] : (present.findLast(({ text }) => !text.includes(':')) ?? present.at(-1));
  const isQuoted = /["'{]/.test(file.text[attribute.valueStart - 1]);
  if (last && isQuoted) return at(last.end, (text) => ` ${text}`);
  return attribute.isExpression || !isQuoted
    ? undefined
    : at(attribute.valueStart, (text) => (attribute.value ? `${text} ` : text));
}
