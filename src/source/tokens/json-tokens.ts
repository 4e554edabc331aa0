import { parseTree, type Node } from 'jsonc-parser';
import type { Token } from '../../model/report.js';
import { hexOf } from '../css/colours.js';
import { memoByObject } from '../../model/memo.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';

/** A value that the project keeps in JSON, and where its text stands. */
export interface StoredToken {
  token: Token;
  value: string;
  file: SourceFile;
  /** The string or number that holds the value; undefined for an alias or a structured value. */
  node?: Node;
}

const TOKEN_FILE = /(^|\/)[^/]*(tokens?|properties|theme|palette|colou?rs)[^/]*(\/.*)?\.json$/i;

/** Style Dictionary and W3C design tokens. */
export const jsonTokensOf = memoByObject((repo: Repository): StoredToken[] => {
  const files = repo.search(TOKEN_FILE, (text) => /"\$?value"/.test(text)).filter((file) => repo.rank(file.path) <= 1);
  const tokens = files.flatMap(tokensIn);
  const byReference = new Map(tokens.map((one) => [one.token.reference, one.value]));
  const resolve = (value: string, depth: number): string => {
    const target = depth < 20 ? byReference.get(value.replace(/\.value\}$/, '}')) : undefined;
    return target === undefined ? value : resolve(target, depth + 1);
  };
  return tokens.map((one) => (one.value.startsWith('{') ? { ...one, value: resolve(one.value, 0), node: undefined } : one));
});

/** A Shopify theme's settings, with the values of its current preset. */
export function shopifySettingsOf(repo: Repository): StoredToken[] {
  const [data, schema] = ['data', 'schema'].map((name) => repo.read(`config/settings_${name}.json`));
  const setting = (file: SourceFile, name: string, node: Node | undefined): StoredToken[] =>
    node?.type === 'string' || node?.type === 'number'
      ? [
          {
            token: { name: `settings.${name}`, reference: `{{ settings.${name} }}`, kind: 'shopify-setting' },
            value: String(node.value),
            file,
            node,
          },
        ]
      : [];
  const root = data && treeOf(data);
  const current = member(root, 'current');
  const preset = current?.type === 'string' ? member(member(root, 'presets'), current.value as string) : current;
  const chosen = data ? membersOf(preset).flatMap(([name, node]) => setting(data, name, node)) : [];
  const declared = (schema && treeOf(schema))?.children?.flatMap((group) => member(group, 'settings')?.children ?? []) ?? [];
  const defaults = schema
    ? declared.flatMap((one) => setting(schema, String(member(one, 'id')?.value), member(one, 'default')))
    : [];
  return [...chosen, ...defaults.filter(({ token }) => !chosen.some((one) => one.token.name === token.name))];
}

const treeOf = memoByObject((file: SourceFile) => parseTree(file.text.replace(/^\uFEFF/, ' ')));

const tokensIn = memoByObject((file: SourceFile): StoredToken[] => {
  const collect = (node: Node | undefined, path: string[]): StoredToken[] => {
    const holder = member(node, '$value') ?? member(node, 'value');
    const value = holder && valueOf(holder);
    if (value === undefined)
      return membersOf(node).flatMap(([key, child]) => (key.startsWith('$') ? [] : collect(child, [...path, key])));
    const name = path.join('.');
    return [
      {
        token: { name, reference: `{${name}}`, kind: 'json-token' },
        value,
        file,
        node: holder?.type === 'object' ? undefined : holder,
      },
    ];
  };
  return collect(treeOf(file), []);
});

function valueOf(node: Node): string | undefined {
  if (node.type === 'string' || node.type === 'number') return String(node.value);
  const [amount, unit, hex] = ['value', 'unit', 'hex'].map((key) => member(node, key)?.value as string | undefined);
  if (unit !== undefined) return `${amount}${unit}`;
  const [r, g, b] = member(node, 'components')?.children?.map(({ value }) => Number(value) * 255) ?? [];
  return (
    hex ??
    (member(node, 'colorSpace')?.value === 'srgb'
      ? hexOf({ r, g, b, alpha: Number(member(node, 'alpha')?.value ?? 1) })
      : undefined)
  );
}

function membersOf(node: Node | undefined): [string, Node][] {
  return node?.type === 'object'
    ? (node.children ?? []).flatMap(({ children = [] }) =>
        children[1] ? [[children[0].value as string, children[1]] as [string, Node]] : [],
      )
    : [];
}

function member(node: Node | undefined, name: string): Node | undefined {
  return membersOf(node).find(([key]) => key === name)?.[1];
}
