import type { Draft, Drafts } from '../../model/styles.js';
import { packLonghands, partOf } from '../css/shorthands.js';
import { declined, outdated } from '../drafts/combine.js';
import type { Request } from '../drafts/writing.js';
import type { BuiltSheet } from '../trace/built-sheet.js';
import { siblingChanges, tailwindChanges, type CurrentClass } from './class-changes.js';
import { findClassPlaces, variantPlaces, variantsOf, type ClassPlaces } from './class-places.js';
import { editedSinceBuild } from './edited-classes.js';
import { familyOf, splitClass } from './families.js';
import { themeOf } from './theme.js';

/** Drafts that swap, add or remove a class in the markup of some twins. `built` is the sheet of the current class, or any that Tailwind made. */
export function utilityDrafts({ repo, change }: Request, twins: number[], built?: BuiltSheet, current?: CurrentClass): Drafts {
  const { element } = change.site;
  const theme = themeOf(repo, change.variables, built?.root.file.text);
  const changes = theme
    ? tailwindChanges({ theme, change, built }, current)
    : built && current
      ? siblingChanges(change, built, current)
      : [];
  if (changes.length === 0) return declined();
  const [{ property }] = change.settings;
  const edited = editedSinceBuild(repo, element, property, current?.className);
  if (edited)
    return outdated(
      `${edited.file}:${edited.line} has ${edited.className}, but the page was built without it. Build the site again.`,
    );
  const found = findClassPlaces(repo, element, twins, current?.className);
  if (!found) {
    const [{ classNames }] = changes;
    const advice =
      classNames.length === 0
        ? `lose the class ${current?.className}`
        : `have ${classNames.join(' ')}${current ? ` in place of ${current.className}` : ''}`;
    return declined(`${element.selector} should ${advice}, but its markup could not be told for certain in the repository.`);
  }
  const isOwn = (className: string): boolean => {
    const { utility } = splitClass(className);
    const { prefix = '', scales = [] } = familyOf(utility, property) ?? {};
    return scales.some((scale) => theme?.entries.get(`--${scale}${utility.slice(prefix.length)}`)?.isOwn);
  };
  const draftsAt = ({ places, together, twins: reached, confidence }: ClassPlaces): Draft[] => {
    const variants = variantsOf(repo, together);
    return changes.map(({ classNames, declarations, value, token }) => ({
      ...places[0].file.placeOf(places[0].start),
      property: propertyOf(change.settings.map(({ property }) => property)),
      current: current?.className ?? '',
      suggested: classNames.join(' '),
      value,
      token,
      leavesTheme: !!current && isOwn(current.className) && !classNames.some(isOwn),
      confidence,
      edits: places.map((place) => place.edit(classNames)),
      effects: [{ kind: 'utility', twins: reached, variants, declarations }],
    }));
  };
  const inVariant = current ? undefined : variantPlaces(repo, element, found);
  return { drafts: [...draftsAt(found), ...(inVariant ? draftsAt(inVariant) : [])], notes: [] };
}

function propertyOf(longhands: string[]): string {
  return packLonghands(new Map(longhands.map((longhand) => [longhand, partOf(longhand)])))
    .map(([property]) => property)
    .join(', ');
}
