import type { DesignToken, Token } from '../../model/report.js';
import { colourDistance, parseColour } from '../css/colours.js';
import { sameValue } from '../css/values.js';
import { bestOf } from '../../model/lists.js';
import type { Repository } from '../repo/repository.js';
import { jsonTokensOf, shopifySettingsOf } from './json-tokens.js';
import { kindOfName, kindOfProperty } from './kinds.js';

/** The design tool's token for a value. */
export function designTokenFor(tokens: readonly DesignToken[], property: string, value: string): DesignToken | undefined {
  return bestOf(tokens, (token) => fit(`${token.kind ?? ''} ${token.name}`, token.value, property, value))[0];
}

/** A token that has the value, but that the edited file has no way to refer to. */
export function storedTokenFor(repo: Repository, property: string, value: string): Token | undefined {
  const stored = [...jsonTokensOf(repo), ...shopifySettingsOf(repo)];
  return bestOf(stored, (one) => fit(one.token.name, one.value, property, value))[0]?.token;
}

function fit(name: string, own: string, property: string, value: string): number {
  const [colour, wanted] = [parseColour(own), parseColour(value)];
  const equal = colour && wanted ? colourDistance(colour, wanted) < 1.5 : sameValue(own, value) || sameValue(`${own}px`, value);
  if (!equal) return -Infinity;
  const named = kindOfName(name, colour !== undefined);
  const kind = property.startsWith('--') ? kindOfName(property, colour !== undefined) : kindOfProperty(property);
  return named === kind ? 2 : !named ? 1 : colour ? 0 : -Infinity;
}
