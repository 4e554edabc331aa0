import { parseRange } from '../css/parse.js';
import { ROOT, type Block, type Declaration } from '../css/tree.js';
import { SCRIPT } from '../repo/file-kinds.js';
import { kebabCase } from '../scripts/object-keys.js';
import { loadScriptReader } from '../scripts/script-styles.js';
import { attributeOf, type Tag } from './tags.js';

/** A tag's `style` attribute or JSX style object. */
export async function inlineStyles(tag: Tag): Promise<Block | undefined> {
  const style = attributeOf(tag, 'style');
  if (!style) return undefined;
  if (!style.isExpression) return parseRange(tag.file, style.valueStart, style.valueStart + style.value.length, 'css');
  return SCRIPT.test(tag.file.path) ? (await loadScriptReader()).styleObjectAt(tag.file, style.valueStart - 1) : undefined;
}

/** A tag's attributes, read as the declarations that presentation attributes are. */
export function attributeStyles({ file, start, end, attributes }: Tag): Block {
  const block: Block = { kind: 'block', file, syntax: 'css', name: ROOT, prelude: '', start, end, children: [] };
  block.children = attributes.map(({ name, value, valueStart, isExpression, start: nameStart }): Declaration => {
    const valueEnd = valueStart + value.length;
    const bare = isExpression && !/^[\d.]+$/.test(value) ? 'expression' : undefined;
    return {
      kind: 'declaration',
      block,
      property: kebabCase(name),
      value,
      flags: '',
      start: nameStart,
      valueStart,
      valueEnd,
      end: valueEnd,
      bare,
    };
  });
  return block;
}
