import type { AtRule, ChildNode, Declaration as PostcssDeclaration, Root } from 'postcss';
import less from 'postcss-less';
import parseCss from 'postcss-safe-parser';
import scss from 'postcss-scss';
import { messageOf } from '../../model/errors.js';
import { memoByObject } from '../../model/memo.js';
import { STYLESHEET } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { ROOT, type Block, type Declaration, type StyleNode, type Syntax } from './tree.js';
import { maskInterpolation } from './words.js';

/** A root whose text could not be parsed is empty, and says why. */
export type Sheet = Block & { error?: string };

type LessAtRule = AtRule & { variable?: boolean; mixin?: boolean };

const FLAGS = /(\s*!\s*(important|default|global))+\s*$/i;
/** A body with no string, comment, escape or rule in it, so that its braces are certainly a pair. */
const PLAIN_BODY = /\{[^{}"'\\/@]*\}/g;
const STYLE_BLOCK = /(<style\b[^>]*>|{%-?\s*style(?:sheet)?\b[^%]*%})([^]*?)(?:<\/style>|{%-?\s*endstyle)|<!--[^]*?-->/gi;

/** The style sheet that a file is, or the style blocks that it holds. */
export function sheetsOf(repo: Repository, file: SourceFile): Sheet[] {
  const sheets = parseFile(file);
  for (const { error } of sheets)
    if (error) repo.warn(`${file.path} could not be parsed, so its rules were not traced: ${error}.`);
  return sheets;
}

const parseFile = memoByObject((file: SourceFile): Sheet[] => {
  const name = file.path.replace(/\.liquid$/, '');
  if (STYLESHEET.test(name)) return [parseRange(file, 0, file.text.length, syntaxOf(name.slice(name.lastIndexOf('.'))))];
  return [...file.text.matchAll(STYLE_BLOCK)]
    .filter(([, tag]) => tag && !/lang=["']?(sass|styl)/.test(tag))
    .map(({ index, 1: tag, 2: body }) => parseRange(file, index + tag.length, index + tag.length + body.length, syntaxOf(tag)));
});

function syntaxOf(hint: string): Syntax {
  return /\bscss\b/i.test(hint) ? 'scss' : /\bless\b/i.test(hint) ? 'less' : 'css';
}

/** Parses part of a file. `masked` stands in for the range's text, and has its length. */
export function parseRange(file: SourceFile, start: number, end: number, syntax: Syntax, masked?: string): Sheet {
  const root: Sheet = { kind: 'block', file, syntax, name: ROOT, prelude: '', start, bodyStart: start, end, children: [] };
  // postcss drops a byte order mark, which would shift every offset.
  const text = (masked ?? file.text.slice(start, end)).replace(/^\uFEFF/, ' ');
  try {
    adopt(root, parseText(syntax === 'css' ? maskTemplateTags(text) : text, syntax).nodes, start);
  } catch (error) {
    root.error = messageOf(error).replace(/^<css input>:/, 'at ');
  }
  return root;
}

/**
 * Parses a plain CSS file's rules, and leaves each rule's declarations until they are first asked for: a check reads
 * a handful of a framework's thousands.
 */
export function parseOutline(file: SourceFile): Sheet {
  const root = parseRange(
    file,
    0,
    file.text.length,
    'css',
    file.text.replace(PLAIN_BODY, (body) => `{${' '.repeat(body.length - 2)}}`),
  );
  deferLeaves(root);
  return root;
}

function deferLeaves(block: Block): void {
  block.children = block.children.map((node) => {
    if (node.kind !== 'block' || node.bodyStart === undefined) return node;
    if (node.children.length === 0) return new Leaf(node, node.bodyStart);
    deferLeaves(node);
    return node;
  });
}

/** A class, because a getter on each of 100,000 objects takes longer to set up than their text takes to parse. */
class Leaf implements Block {
  readonly kind = 'block';
  readonly syntax = 'css';
  readonly isLeaf = true;
  readonly file: SourceFile;
  readonly parent?: Block;
  readonly name: string;
  readonly prelude: string;
  readonly start: number;
  readonly end: number;
  private parsed?: StyleNode[];

  constructor(
    { file, parent, name, prelude, start, end }: Block,
    readonly bodyStart: number,
  ) {
    this.file = file;
    this.parent = parent;
    this.name = name;
    this.prelude = prelude;
    this.start = start;
    this.end = end;
  }

  get children(): StyleNode[] {
    const { file, bodyStart, end } = this;
    return (this.parsed ??= parseText(
      file.text.slice(bodyStart, file.text[end - 1] === '}' ? end - 1 : end),
      'css',
    ).nodes.flatMap((node) => convert(this, node, bodyStart) ?? []));
  }
}

function parseText(text: string, syntax: Syntax): Root {
  const options = { map: { prev: false } };
  // A browser loads a sheet with a stray brace, where a compiler would have refused it.
  if (syntax === 'css') return parseCss(text, options) as Root;
  return (syntax === 'less' ? less : scss).parse(text, options);
}

function maskTemplateTags(text: string): string {
  if (!/{[{%]/.test(text)) return text;
  return maskInterpolation(text.replace(/{%[^]*?%}|{{[#/][^]*?}}|{{else}}/g, (tag) => ' '.repeat(tag.length)));
}

function adopt(block: Block, nodes: ChildNode[], base: number): void {
  for (const node of nodes) {
    const child = convert(block, node, base);
    if (child) block.children.push(child);
  }
}

function convert(parent: Block, node: ChildNode, base: number): StyleNode | undefined {
  if (node.type === 'comment') return undefined;
  const { file, syntax } = parent;
  const start = base + (node.source?.start?.offset ?? 0);
  const end = node.source?.end ? base + node.source.end.offset : parent.end;
  if (node.type === 'decl') return declarationAt(parent, node, start, end);
  if (node.type === 'atrule' && (node as LessAtRule).variable)
    return declarationAt(parent, { prop: `@${node.name}` }, start, end);
  const block: Block = { kind: 'block', file, syntax, parent, name: '', prelude: '', start, end, children: [] };
  if (node.type === 'rule') {
    // A selector may hold masked interpolation, which only the file's own text shows.
    block.prelude = syntax === 'template' ? file.text.slice(start, start + node.selector.length) : node.selector;
    if (syntax === 'less' && /^[.#][\w-]+\s*\(/.test(node.selector)) block.name = 'mixin';
  } else if ((node as LessAtRule).mixin) {
    Object.assign(block, { name: 'include', prelude: file.text.slice(start, end).replace(/\s*;$/, '') });
  } else {
    Object.assign(block, { name: node.name.toLowerCase(), prelude: node.params });
  }
  if (node.nodes) {
    block.bodyStart =
      file.text.indexOf('{', start + block.prelude.length + (node.type === 'rule' ? 0 : block.name.length + 1)) + 1;
    adopt(block, node.nodes, base);
  }
  return block;
}

function declarationAt(block: Block, { prop }: Pick<PostcssDeclaration, 'prop'>, start: number, end: number): Declaration {
  const { text } = block.file;
  const afterColon = text.indexOf(':', start + prop.length - 1) + 1;
  const rest = text.slice(afterColon, end);
  const lead = /^(\s|\/\*[^]*?\*\/)*/.exec(rest)?.[0].length ?? 0;
  let value = rest.slice(lead, rest.endsWith(';') ? -1 : undefined).trimEnd();
  if (value.endsWith('*/')) value = value.slice(0, value.lastIndexOf('/*')).trimEnd();
  const flags = value.includes('!') ? (FLAGS.exec(value)?.[0] ?? '') : '';
  value = value.slice(0, value.length - flags.length);
  const written = prop.includes('__') ? text.slice(start, start + prop.length) : prop;
  const property = /^(--|[$@#])/.test(written) ? written : written.toLowerCase();
  const valueStart = afterColon + lead;
  return { kind: 'declaration', block, property, value, flags, start, valueStart, valueEnd: valueStart + value.length, end };
}
