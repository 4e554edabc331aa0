import type { Draft } from '../../model/styles.js';
import { longhandsOf } from '../css/shorthands.js';
import { ROOT, type Block, type Declaration } from '../css/tree.js';
import { sameValue } from '../css/values.js';
import { jsonTokensOf, shopifySettingsOf, type StoredToken } from '../tokens/json-tokens.js';
import { wordsOfName } from '../tokens/kinds.js';
import type { Use } from './definitions.js';
import { rewrites } from './rewrite.js';
import { writingAt, type Request } from './writing.js';

/** Drafts that correct the JSON from which a declaration is generated: a design token, or a Shopify setting. */
export function storedDefinitionDrafts(request: Request, use: Use): Draft[] {
  const { sheet, built, settings } = use;
  const stored = storedTokenBehind(request, use);
  if (!stored?.node || !request.repo.isEditable(stored.file) || !sameValue(stored.value + unitAfter(use), built.value)) return [];
  const { file, node, token } = stored;
  const quoted = node.type === 'string' ? 1 : 0;
  const [start, end] = [node.offset + quoted, node.offset + node.length - quoted];
  const block: Block = { kind: 'block', file, syntax: 'css', name: ROOT, prelude: '', start, end, children: [] };
  const value = file.text.slice(start, end) + unitAfter(use);
  const declaration: Declaration = {
    kind: 'declaration',
    block,
    property: token.name,
    value,
    flags: '',
    start,
    valueStart: start,
    valueEnd: end,
    end,
  };
  const writing = { ...writingAt(request, declaration), defines: declaration, literalsOnly: true };
  const fed = sheet.built
    .declarationsWhere((body) => body.includes(built.value))
    .filter((other) => {
      if (other.value !== built.value) return false;
      const source = token.kind === 'shopify-setting' ? sheet.sourceOf(other, longhandsOf(other.property)[0])?.node : undefined;
      const behind = storedTokenBehind(request, { ...use, built: other, source });
      // An alias has no text of its own, and follows the token whose value it has.
      return behind !== undefined && (behind.token.name === token.name || !behind.node);
    });
  return rewrites(writing, { declaration, property: built.property }, settings).map(({ values, ...rewrite }) => {
    const text = rewrite.suggested.slice(0, rewrite.suggested.length - unitAfter(use).length);
    const effects = fed.flatMap((other) =>
      sheet.effectsOf(other, other === built ? values : new Map([[other.property, rewrite.suggested]])),
    );
    return {
      ...rewrite,
      current: stored.value,
      suggested: text,
      token,
      defines: token.name,
      edits: [file.edit(start, end, text)],
      confidence: 'medium',
      effects,
    };
  });
}

function storedTokenBehind({ repo }: Request, { source, built }: Use): StoredToken | undefined {
  const setting = /^\{\{-?\s*(settings\.\w+)\s*-?\}\}\w*$/.exec(source?.value ?? '')?.[1];
  if (setting) return shopifySettingsOf(repo).find(({ token }) => token.name === setting);
  if (!built.property.startsWith('--') || (source && repo.isEditable(source.block.file))) return undefined;
  const name = `-${wordsOfName(built.property).join('-')}`;
  const named = jsonTokensOf(repo).filter(({ token }) => name.endsWith(`-${wordsOfName(token.name).join('-')}`));
  return named.sort((a, b) => b.token.name.length - a.token.name.length)[0];
}

/** In `{{ settings.radius }}px` the unit stays in the template. */
function unitAfter({ source }: Use): string {
  return /\}\}(\w+)$/.exec(source?.value ?? '')?.[1] ?? '';
}
