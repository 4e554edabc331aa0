import type { GetLocalVariablesResponse, LocalVariable, Node, Paint, RGBA, VariableScope } from '@figma/rest-api-spec';
import { formatHex, formatHex8 } from 'culori';
import type { DesignToken } from '../model/report.js';
import { visibleChildren, type Frame } from './frames.js';

export type Variables = GetLocalVariablesResponse['meta'];

/** Figma refuses cycles; this only bounds a broken answer. */
const MAX_ALIASES = 20;

const KINDS: Partial<Record<VariableScope, string>> = {
  CORNER_RADIUS: 'radius',
  FONT_SIZE: 'font-size',
  FONT_WEIGHT: 'font-weight',
  LINE_HEIGHT: 'line-height',
  LETTER_SPACING: 'letter-spacing',
  OPACITY: 'opacity',
};

/** The file's variables in the frame's modes, then the colour styles that the frame uses. */
export function tokensOf(frame: Frame, variables: Variables | undefined): DesignToken[] {
  const tokens = [...(variables ? variableTokens(frame.node, variables) : []), ...styleTokens(frame.node, frame.styles)];
  return [...new Map(tokens.map((token) => [`${token.name}\n${token.value}`, token])).values()];
}

function variableTokens(frame: Node, { variables, variableCollections }: Variables): DesignToken[] {
  const valueOf = (variable: LocalVariable | undefined, aliases = 0): LocalVariable['valuesByMode'][string] | undefined => {
    if (!variable || aliases > MAX_ALIASES) return undefined;
    const collection = variable.variableCollectionId;
    const mode = frame.explicitVariableModes?.[collection] ?? variableCollections[collection]?.defaultModeId;
    const value = variable.valuesByMode[mode ?? ''];
    return typeof value === 'object' && 'id' in value ? valueOf(variables[value.id], aliases + 1) : value;
  };

  return Object.values(variables).flatMap((variable) => {
    const { name, scopes, deletedButReferenced } = variable;
    const value = deletedButReferenced ? undefined : valueOf(variable);
    if (typeof value === 'object' && 'r' in value) return [{ name, value: hex(value), kind: 'color' }];
    if (typeof value !== 'number') return [];
    const kind = (scopes.length === 1 && KINDS[scopes[0]]) || 'spacing';
    // Figma holds 32-bit floats, and gives opacity in percent.
    const number = Number((kind === 'opacity' ? value / 100 : value).toFixed(3));
    return [{ name, value: kind === 'font-weight' || kind === 'opacity' ? `${number}` : `${number}px`, kind }];
  });
}

/** The API names a style but does not give its value, so that is read from a layer that wears it. */
function styleTokens(node: Node, styles: Frame['styles']): DesignToken[] {
  const worn = node as { styles?: Record<string, string>; fills?: Paint[]; strokes?: Paint[] };
  const own = Object.entries(worn.styles ?? {}).flatMap(([use, id]) => {
    const paints = use.startsWith('fill') ? worn.fills : use.startsWith('stroke') ? worn.strokes : undefined;
    const [paint, ...others] = (paints ?? []).filter(({ visible }) => visible !== false);
    const name = styles[id]?.name;
    if (!name || paint?.type !== 'SOLID' || others.length) return [];
    return [{ name, value: hex({ ...paint.color, a: paint.color.a * (paint.opacity ?? 1) }), kind: 'color' }];
  });
  return [...own, ...visibleChildren(node).flatMap((child) => styleTokens(child, styles))];
}

function hex({ r, g, b, a }: RGBA): string {
  const colour = { mode: 'rgb', r, g, b, alpha: a } as const;
  return a < 1 ? formatHex8(colour) : formatHex(colour);
}
