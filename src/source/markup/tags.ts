import { memoByObject } from '../../model/memo.js';
import { SCRIPT } from '../repo/file-kinds.js';
import type { SourceFile } from '../repo/source-file.js';

export interface Attribute {
  name: string;
  start: number;
  /** Without its quotes or braces. */
  value: string;
  valueStart: number;
  /** A value in braces, or a Vue binding. */
  isExpression: boolean;
}

/** A start tag in HTML, a template or JSX. */
export interface Tag {
  file: SourceFile;
  name: string;
  start: number;
  /** Past the closing bracket. */
  end: number;
  /** Where its end tag starts. */
  contentEnd: number;
  attributes: Attribute[];
  parent?: Tag;
}

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const TAG = String.raw`<\/([\w.:-]+)|<([A-Za-z][\w.:-]*)(?=[\s/>{])`;
const TEMPLATE_COMMENT = String.raw`<!--[^]*?(?:-->|$)|{%-?\s*comment[^]*?(?:endcomment|$)|{#[^#]*#}|{{--[^]*?(?:--}}|$)`;
const JSX_COMMENT = String.raw`{\/\*[^]*?(?:\*\/|$)`;
const BETWEEN = new RegExp(String.raw`(?:\s|/(?!>)|<[?%][^]{0,500}?[?%]>)*`, 'y');
const NAME = /([^\s=<>/{"']+)(\s*=\s*)?/y;
const UNQUOTED = /[^\s>]*/y;
/** A template's tag inside an attribute may hold the attribute's own quote. */
const IN_QUOTES = /["']|{{[^]{0,500}?}}|{%[^]{0,500}?%}|<[?%][^]{0,500}?[?%]>/g;
const IN_BRACES = /[{}]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
/** An expression longer than this is not an attribute, but a comparison or a type that looks like a tag. */
const MAX_EXPRESSION = 20_000;

/** Every start tag of a file. One tolerant reading serves all template languages, none of which is parsed. */
export const tagsOf = memoByObject((file: SourceFile): Tag[] => {
  const { text } = file;
  const tags: Tag[] = [];
  const isScript = SCRIPT.test(file.path);
  const marks = new RegExp(`${isScript ? JSX_COMMENT : TEMPLATE_COMMENT}|${TAG}`, 'g');
  let open: Tag | undefined;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const [, closed, name] = mark;
    if (closed) open = close(open, closed, mark.index);
    const tag = name ? readTag(file, name, mark.index, open) : undefined;
    if (!tag) continue;
    tags.push(tag);
    // In JSX, an attribute may hold further tags.
    if (!isScript)
      marks.lastIndex = /^(script|style)$/.test(tag.name) ? Math.max(tag.end, text.indexOf(`</${name}`, tag.end)) : tag.end;
    if (text[tag.end - 2] !== '/' && !VOID.test(tag.name)) open = Object.assign(tag, { contentEnd: text.length });
  }
  return tags;
});

export function attributeOf({ attributes }: Tag, ...names: string[]): Attribute | undefined {
  return attributes.find(({ name }) => names.includes(name));
}

function close(open: Tag | undefined, name: string, at: number): Tag | undefined {
  let match = open;
  for (let depth = 0; match && match.name.toLowerCase() !== name.toLowerCase(); depth++)
    match = depth < 200 ? match.parent : undefined;
  if (!match) return open;
  for (let tag = open; tag && tag !== match.parent; tag = tag.parent) tag.contentEnd = at;
  return match.parent;
}

function readTag(file: SourceFile, written: string, start: number, parent: Tag | undefined): Tag | undefined {
  const { text } = file;
  const take = (pattern: RegExp, from: number): RegExpExecArray | null => Object.assign(pattern, { lastIndex: from }).exec(text);
  const isHtml = /\.html?$/i.test(file.path);
  const attributes: Attribute[] = [];
  let at = start + written.length + 1;
  while (at > 0) {
    at += take(BETWEEN, at)?.[0].length ?? 0;
    const end = text[at] === '>' ? at + 1 : text.startsWith('/>', at) ? at + 2 : 0;
    if (end) return { file, name: isHtml ? written.toLowerCase() : written, start, end, contentEnd: end, attributes, parent };
    const head = take(NAME, at);
    if (!head) {
      at = text[at] === '{' ? endOfBraces(text, at) : /["']/.test(text[at] ?? '') ? at + 1 : 0;
      continue;
    }
    const from = at + head[0].length;
    const inBraces = Boolean(head[2]) && text[from] === '{';

    const wrap = head[2] && /["'{]/.test(text[from]) ? 1 : 0;
    const to = wrap
      ? (inBraces ? endOfBraces : endOfQuotes)(text, from)
      : from + (head[2] ? (take(UNQUOTED, from)?.[0].length ?? 0) : 0);
    const name = isHtml ? head[1].toLowerCase() : head[1];
    attributes.push({
      name,
      start: at,
      value: text.slice(from + wrap, to - wrap),
      valueStart: from + wrap,
      isExpression: inBraces || /^(:|v-bind:)/.test(name),
    });
    at = to;
  }
  return undefined;
}

/** Past the brace that closes the one at `start`, or 0. */
function endOfBraces(text: string, start: number): number {
  let depth = 0;
  for (const { 0: mark, index } of text.slice(start, start + MAX_EXPRESSION).matchAll(IN_BRACES)) {
    if (mark === '{') depth++;
    else if (mark === '}' && --depth === 0) return start + index + 1;
  }
  return 0;
}

/** Past the quote that closes the one at `start`, or 0. */
function endOfQuotes(text: string, start: number): number {
  IN_QUOTES.lastIndex = start + 1;
  for (let mark = IN_QUOTES.exec(text); mark; mark = IN_QUOTES.exec(text)) if (mark[0] === text[start]) return mark.index + 1;
  return 0;
}
