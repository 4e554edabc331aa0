import type { Edit } from '../../model/report.js';
import { ancestryOf, type Block, type Declaration } from '../css/tree.js';
import type { Word } from '../css/words.js';
import { camelCase, UNITLESS } from '../scripts/object-keys.js';

/** Replaces part of a declaration's value, in the syntax that holds it. */
export function valueEdit({ block, bare, property, valueStart, valueEnd }: Declaration, { text, start, end }: Word): Edit {
  const { file } = block;
  if (bare) return file.edit(valueStart, valueEnd, objectValue(block, property, text));
  const quote = block.syntax === 'object' ? file.text[valueStart - 1] : enclosingQuote(block);
  return file.edit(valueStart + start, valueStart + end, withoutQuote(text, quote));
}

/** A declaration without its terminator. */
export function declarationText(block: Block, property: string, value: string, colon: string): string {
  if (block.syntax !== 'object') return property + colon + withoutQuote(value, enclosingQuote(block));
  return `${property.startsWith('--') ? `'${property}'` : camelCase(property)}: ${objectValue(block, property, value)}`;
}

function objectValue({ file, start, end }: Block, property: string, text: string): string {
  if (UNITLESS.test(property) ? /^-?[\d.]+$/.test(text) : /^(-?[\d.]+px|0)$/.test(text) && !property.startsWith('--'))
    return text.replace('px', '');
  const quote = /['"]/.exec(file.text.slice(start, end))?.[0] ?? "'";
  return quote + withoutQuote(text, quote) + quote;
}

/** The quote of the attribute or template literal that the styles stand in. */
function enclosingQuote(block: Block): string | undefined {
  const root = ancestryOf(block).at(-1) as Block;
  return /["'`]/.exec(root.file.text[root.start - 1] ?? '')?.[0];
}

/** Font names come from the page, and must not end the string that they are written into. */
function withoutQuote(text: string, quote: string | undefined): string {
  if (quote === '`') return text.replace(/[`\\]|\$(?=\{)/g, '\\$&');
  return quote ? text.replaceAll(quote, quote === '"' ? "'" : '"') : text;
}
