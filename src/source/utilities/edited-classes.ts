import type { ElementFacts } from '../../model/styles.js';
import { classListOf } from '../markup/class-lists.js';
import { findTags, markupFilesWith } from '../markup/find-tags.js';
import type { Repository } from '../repo/repository.js';
import { familyOf, splitClass } from './families.js';

const CLASS_CALL = /(classList\.\w+|(remove|toggle)Class)\([^)]*\)/g;

/** A class for this property that the element's tag spells out and the page lacks, as when the site was not built after an edit. */
export function editedSinceBuild(
  repo: Repository,
  element: ElementFacts,
  property: string,
  current = '',
): { file: string; line: number; className: string } | undefined {
  const tag = findTags(repo, element, [element.twinIndex])?.tags[0];
  if (!tag || classListOf(tag).isDynamic) return undefined;
  const { names } = classListOf(tag);
  const added = names.find(({ text }) => !element.classes.includes(text) && familyOf(splitClass(text).utility, property));
  if (!added || names.some(({ text }) => text === current)) return undefined;
  const isTakenAway = markupFilesWith(repo, [added.text]).some(({ text }) =>
    text.match(CLASS_CALL)?.some((call) => call.includes(added.text)),
  );
  return isTakenAway ? undefined : { ...tag.file.placeOf(added.start), className: added.text };
}
