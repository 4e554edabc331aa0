import type { Edit } from '../../model/report.js';
import type { Setting } from '../../model/styles.js';
import { eolOf } from '../../model/text.js';
import { packLonghands } from '../css/shorthands.js';
import { isRepeated, ROOT, type Block, type Declaration } from '../css/tree.js';
import { zipAlternatives } from '../../model/lists.js';
import { choicesFor } from './choices.js';
import { declarationText } from './spelling.js';
import type { Rewrite, Writing } from './writing.js';

/** A fixed size or offset would fit this one viewport and break the others, and a gradient cannot be made from one stop. */
export const NEVER_INSERTED =
  /^((min-|max-)?(width|height|inline-size|block-size)|top|right|bottom|left|inset.*|translate|transform|background-image)$/;

/** Ways to add declarations to a block, after `anchor` or else at its start. */
export function insertions(
  writing: Writing,
  block: Block,
  anchor: Declaration | undefined,
  settings: Setting[],
  flags = '',
): Rewrite[] {
  const colon = anchor && block.file.text[anchor.valueStart - 1] === ':' ? ':' : ': ';
  return added(writing, settings, (packed) =>
    insertionEdit(
      block,
      anchor,
      packed.map(([property, value]) => declarationText(block, property, value + flags, colon)),
    ),
  );
}

/** Ways to add a rule after a style sheet's block, laid out as that is. */
export function ruleInsertions(writing: Writing, block: Block, selector: string, settings: Setting[]): Rewrite[] {
  const { file, start, end, children, syntax } = block;
  if (syntax === 'object' || syntax === 'template' || isRepeated(block)) return [];
  const eol = eolOf(file.text);
  const [outer, inner] = [start, children.at(0)?.start ?? end].map((offset) => indentAt(file.text, offset));
  return added(writing, settings, (packed) => {
    const declarations = packed.map(([property, value]) => `${declarationText(block, property, value, ': ')};`);
    const body = inner ? eol + inner + declarations.join(eol + inner) + eol + (outer ?? '') : ` ${declarations.join(' ')} `;
    const lead = outer === undefined ? ' ' : eol.repeat(inner ? 2 : 1) + outer;
    return file.edit(end, end, `${lead}${selector} {${body}}`);
  });
}

function added(writing: Writing, settings: Setting[], editFor: (packed: [string, string][]) => Edit): Rewrite[] {
  return zipAlternatives(settings.map((setting) => choicesFor(writing, setting, ''))).map((row) => {
    const packed = packLonghands(new Map(settings.map(({ property }, index) => [property, row[index].text])));
    const edit = editFor(packed);
    const [[property, value], ...others] = packed;
    return {
      ...placeOfText(edit),
      property,
      current: '',
      suggested: [value, ...others.map((other) => other.join(': '))].join('; '),
      value: row[0].value,
      token: row.find(({ token }) => token)?.token,
      edits: [edit],
      values: new Map(settings.map((setting, index) => [setting.property, row[index].emitted])),
    };
  });
}

function placeOfText({ file, line, column }: Edit): Pick<Edit, 'file' | 'line' | 'column'> {
  return { file, line, column };
}

function insertionEdit(block: Block, anchor: Declaration | undefined, declarations: string[]): Edit {
  const { file } = block;
  const { text } = file;
  const mark = block.syntax === 'object' ? ',' : ';';
  const bodyStart = block.bodyStart ?? block.start;
  const isClosed = !anchor || text[anchor.end - 1] === mark;
  const after = anchor
    ? isClosed
      ? anchor.end
      : anchor.start + text.slice(anchor.start, anchor.end).trimEnd().length
    : bodyStart;
  const sibling = anchor ?? block.children[0];
  const lead = sibling
    ? indentAt(text, sibling.start)
    : /^[ \t]*\r?\n/.test(text.slice(bodyStart, bodyStart + 200))
      ? indentOfBody(block)
      : undefined;
  const written = (separator: string): string =>
    (isClosed ? '' : mark) + separator + declarations.join(mark + separator) + (isClosed ? mark : '');
  if (lead === undefined) {
    const inline = written(anchor && text[anchor.valueStart - 1] === ':' ? '' : ' ');
    return file.edit(after, after, !anchor && block.name === ROOT ? inline.trimStart() : inline);
  }
  const eol = eolOf(text);
  const vacant = vacantLineOf(block, lead);
  if (vacant !== undefined) return file.edit(vacant, vacant, declarations.join(mark + eol + lead) + mark);
  // A comment at the end of the line stays with its declaration.
  const comment = isClosed
    ? (/^[ \t]*(\/\/[^\r\n]*|\/\*[^\r\n]*?\*\/)?[ \t]*(?=\r?\n)/.exec(text.slice(after, after + 500))?.[0].length ?? 0)
    : 0;
  return file.edit(after + comment, after + comment, written(eol + lead));
}

/** The white space before an offset, where nothing else precedes it on its line. */
function indentAt(text: string, offset: number): string | undefined {
  const lead = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  return /^[ \t]*$/.test(lead) ? lead : undefined;
}

function indentOfBody({ file: { text }, start }: Block): string {
  return (indentAt(text, start) ?? '') + (/^[ \t]+(?=[\w-]+:)/m.exec(text)?.[0] ?? '  ');
}

/** The end of a line among the block's first declarations that holds only their indentation. */
function vacantLineOf({ file, bodyStart = 0, children, end, name }: Block, indent: string): number | undefined {
  const until = children.find((node) => node.kind === 'block' && node.bodyStart !== undefined)?.start ?? end;
  const found =
    indent && name !== ROOT
      ? new RegExp(`[;{]\\r?\\n${indent}(?=\\r?\\n)`).exec(file.text.slice(bodyStart - 1, until))
      : undefined;
  return found ? bodyStart - 1 + found.index + found[0].length : undefined;
}
