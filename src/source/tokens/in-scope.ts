import type { Token } from '../../model/report.js';
import { bestOf } from '../../model/lists.js';
import type { Writing } from '../drafts/writing.js';
import { memoByObject } from '../../model/memo.js';
import { themeOf } from '../utilities/theme.js';
import { shopifySettingsOf } from './json-tokens.js';
import { kindOfName, specificWordsOf, type Kind } from './kinds.js';

/** A token that can be written at a place. */
export interface Usable {
  token: Token;
  value: string;
  /** What the build makes of the reference. */
  emitted: string;
  /** Whether the project defines it, and not a dependency. */
  isOwn: () => boolean;
}

export const tokensInScope = memoByObject((writing: Writing): Usable[] =>
  writing.literalsOnly
    ? []
    : [...preprocessorVariables(writing), ...customProperties(writing), ...themeVariables(writing), ...shopifySettings(writing)],
);

/**
 * Of tokens with the wanted value, the one that the author would use for this kind of property, if any.
 * `literals` is how often the project writes that value out instead.
 */
export function bestToken(
  writing: Writing,
  tokens: Usable[],
  kind: Kind,
  isColour: boolean,
  literals: number,
): Usable | undefined {
  const habits = writing.habits();
  return bestOf(tokens, ({ token, isOwn }) => {
    const named = kindOfName(token.name, isColour);
    const [uses, anyUses] = [habits.count(token.name, kind), habits.count(token.name)];
    const suits = named === kind || kind === 'other' || (isColour ? !named : kind === 'size' && named === 'spacing' && uses > 0);
    if (!suits && uses === 0 && !isColour) return -Infinity;
    const belonging = belongingOf(writing, token.name);
    const [isLocal, isForeign] = [belonging === 'local', belonging === 'foreign'];
    const own = isOwn();
    if (!own && (isOutOfPlace(writing, token.name) || (!suits && uses === 0) || (isLocal && anyUses === 0))) return -Infinity;
    // A token of another component, or one that the project never took up, yields to a literal that it does write.
    if ((isForeign || !suits || (!own && anyUses === 0)) && uses < literals) return -Infinity;
    const bonus = [
      isLocal && 2,
      !isForeign && 1,
      suits && 1,
      named === kind && 0.5,
      own && 1.5,
      anyUses > 0 && 1,
      token.kind !== 'css-variable' && 0.2,
    ];
    return bonus.reduce<number>((sum, points) => sum + Number(points), Math.log2(1 + uses) - token.name.length / 1000);
  })[0];
}

/** Whether a token is named after no component, the one at hand, or another. */
function belongingOf({ context }: Writing, name: string): 'generic' | 'local' | 'foreign' {
  const specific = specificWordsOf(name);
  return specific.length === 0
    ? 'generic'
    : specific.every((word) => context.includes(word.replace(/s$/, '')))
      ? 'local'
      : 'foreign';
}

function isOutOfPlace(writing: Writing, name: string): boolean {
  return belongingOf(writing, name) === 'foreign' && !writing.at.block.file.text.includes(name);
}

function preprocessorVariables(writing: Writing): Usable[] {
  const { scope, at, repo, defines, isCustomProperty } = writing;
  return (scope?.referencesAt(at) ?? []).flatMap((name) => {
    const definition = scope?.resolve(name, at);
    // Most of a framework's hundreds of variables are maps or belong to its components, and need not be computed.
    if (!definition || /^\([^)]*:/.test(definition.value) || (repo.ownerOf(definition.block.file) && isOutOfPlace(writing, name)))
      return [];
    const value = scope?.valueOf(definition);
    if (!value || (defines && (definition === defines || scope?.inputsOf(name, at).includes(defines)))) return [];
    const isSass = name.includes('$');
    const token: Token = {
      name,
      reference: isSass && isCustomProperty ? `#{${name}}` : name,
      kind: isSass ? 'sass-variable' : 'less-variable',
    };
    return [{ token, value, emitted: value, isOwn: () => !repo.ownerOf(definition.block.file) }];
  });
}

function customProperties({ change, defines, styleFiles }: Writing): Usable[] {
  // A preprocessor variable may be passed to functions that cannot take var().
  if (defines && !defines.property.startsWith('--')) return [];
  return Object.entries(change.variables)
    .filter(([name]) => !name.startsWith('--tw-') && name !== defines?.property)
    .map(([name, value]) => ({
      token: { name, reference: `var(${name})`, kind: 'css-variable' },
      value: value.trim(),
      emitted: `var(${name})`,
      isOwn: () => styleFiles().some(({ text }) => text.includes(`${name}:`)),
    }));
}

/** Tailwind emits only the theme variables that are used, so the page does not know the rest. */
function themeVariables({ repo, at, change }: Writing): Usable[] {
  if (!/@(tailwind|apply|theme|reference)\b|@import\s+["']tailwindcss|\btheme\(/.test(at.block.file.text)) return [];
  return [...(themeOf(repo, change.variables)?.entries ?? [])]
    .filter(([name]) => !(name in change.variables) && !/.--/.test(name))
    .map(([name, { value, configPath, isOwn }]) => ({
      token: { name, reference: configPath ? `theme('${configPath}')` : `var(${name})`, kind: 'tailwind' },
      value,
      emitted: value,
      isOwn: () => isOwn,
    }));
}

function shopifySettings({ repo, at }: Writing): Usable[] {
  if (!at.block.file.path.endsWith('.liquid')) return [];
  return shopifySettingsOf(repo).map(({ token, value }) => ({ token, value, emitted: value, isOwn: () => true }));
}
