import type { Draft, Drafts } from '../../model/styles.js';
import { packLonghands, partOf } from '../css/shorthands.js';
import { declined } from '../drafts/combine.js';
import type { Request } from '../drafts/writing.js';
import type { BuiltSheet } from '../trace/built-sheet.js';
import { siblingChanges, tailwindChanges, type CurrentClass } from './class-changes.js';
import { findClassPlaces, variantsOf } from './class-places.js';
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
  const found = findClassPlaces(repo, element, twins, current?.className);
  if (!found) {
    const [{ classNames }] = changes;
    const advice =
      classNames.length === 0
        ? `lose the class ${current?.className}`
        : `have ${classNames.join(' ')}${current ? ` in place of ${current.className}` : ''}`;
    return declined(`${element.selector} should ${advice}, but its markup could not be told for certain in the repository.`);
  }
  const [{ file, start }] = found.places;
  const variants = variantsOf(repo, found.together);
  const drafts = changes.map(({ classNames, declarations, value, token }): Draft => ({
    ...file.placeOf(start),
    property: propertyOf(change.settings.map(({ property }) => property)),
    current: current?.className ?? '',
    suggested: classNames.join(' '),
    value,
    token,
    confidence: found.confidence,
    edits: found.places.map((place) => place.edit(classNames)),
    effects: [{ kind: 'utility', twins: found.twins, variants, declarations }],
  }));
  return { drafts, notes: [] };
}

function propertyOf(longhands: string[]): string {
  return packLonghands(new Map(longhands.map((longhand) => [longhand, partOf(longhand)])))
    .map(([property]) => property)
    .join(', ');
}
