import type { Drafts } from '../../model/styles.js';
import { isLiteral, sameValue } from '../css/values.js';
import { conditionsOf } from '../trace/built-sheet.js';
import { agreement } from '../trace/likeness.js';
import { themeOf } from '../utilities/theme.js';
import { declined, outdated } from './combine.js';
import type { Use } from './definitions.js';
import type { Request } from './writing.js';

/** Refuses a declaration whose source has another value than the one that the page was built with. */
export function changedSinceBuild(request: Request, use: Use): Drafts | undefined {
  const other = use.source ? inSource(request, use) : inTheme(request, use);
  if (!other) return undefined;
  const { value } = use.built;
  const note = `${other.place} says ${other.value}, but the page was built with ${value}. Build the styles again.`;
  // A build may turn one unit or notation into another, but only an edit changes the digits alone.
  const formOf = (text: string): string => text.replace(/#\w+|[\d.]+/g, '');
  return formOf(other.value) === formOf(value) ? outdated(note) : declined(note);
}

function inSource({ repo }: Request, { sheet, built, source, settings }: Use): { place: string; value: string } | undefined {
  if (!source || !repo.isEditable(source.block.file) || !isLiteral(source.value) || source.bare === 'expression')
    return undefined;
  if (agreement(source, sheet.built.ruleOf(built), settings[0].property, () => undefined) > 0) return undefined;
  const { file, line } = source.block.file.placeOf(source.start);
  return { place: `${file}:${line}`, value: source.value };
}

/** The search does not lead to a theme's variable once its value differs. */
function inTheme({ repo, change }: Request, { sheet, built }: Use): { place: string; value: string } | undefined {
  const { selector, block } = sheet.built.ruleOf(built);
  if (!/^:root, ?:host$/.test(selector) || conditionsOf(block).length > 0) return undefined;
  const { isOwn, value = '' } = themeOf(repo, change.variables)?.entries.get(built.property) ?? {};
  return isOwn && isLiteral(value) && !sameValue(value, built.value)
    ? { place: `The theme's ${built.property}`, value }
    : undefined;
}
