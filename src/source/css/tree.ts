import type { SourceFile } from '../repo/source-file.js';

/** 'object' is a JavaScript style object; 'template' is CSS in a tagged template. */
export type Syntax = 'css' | 'scss' | 'less' | 'template' | 'object';

/** A declaration or a preprocessor variable's definition. Offsets refer to the whole file. */
export interface Declaration {
  kind: 'declaration';
  block: Block;
  property: string;
  /** As written, without flags. A style object's bare number has gained its unit. */
  value: string;
  /** What follows the value: '!important', '!default'. */
  flags: string;
  start: number;
  valueStart: number;
  valueEnd: number;
  /** Past the semicolon or comma, where there is one. */
  end: number;
  /** In a style object, a value that is no string literal. */
  bare?: 'number' | 'expression';
}

/** A rule, an at-rule, or the root of a sheet. */
export interface Block {
  kind: 'block';
  file: SourceFile;
  syntax: Syntax;
  parent?: Block;
  /** An at-rule's name, '' for a style rule, or ':root'. Less mixins use Sass's names, 'mixin' and 'include'. */
  name: string;
  /** The selector or the parameters. */
  prelude: string;
  start: number;
  /** Past the opening brace; undefined for a statement. */
  bodyStart?: number;
  end: number;
  children: StyleNode[];
  /** Set where the children are declarations alone, and are parsed on first use. */
  isLeaf?: boolean;
}

export type StyleNode = Declaration | Block;

export const ROOT = ':root';

export function isVariable({ property }: Declaration): boolean {
  return property[0] === '@' || (property[0] === '$' && property[1] !== '{');
}

export function isImportant({ flags }: Declaration): boolean {
  return /important/i.test(flags);
}

export function declarationsOf(block: Block): Declaration[] {
  return block.children.filter((node): node is Declaration => node.kind === 'declaration' && !isVariable(node));
}

/** The block and all that encloses it, innermost first. */
export function ancestryOf(block: Block): Block[] {
  return block.parent ? [block, ...ancestryOf(block.parent)] : [block];
}

export function descendantsOf(block: Block, into: StyleNode[] = []): StyleNode[] {
  for (const node of block.children) {
    into.push(node);
    if (node.kind === 'block') descendantsOf(node, into);
  }
  return into;
}

/** The innermost node around an offset. */
export function nodeAt(blocks: readonly StyleNode[], offset: number): StyleNode | undefined {
  const node = blocks.find(({ start, end }) => start <= offset && offset < end);
  return node?.kind === 'block' ? (nodeAt(node.children, offset) ?? node) : node;
}

/** Whether one source line in this block may be compiled into many rules. */
export function isRepeated(block: Block): boolean {
  return ancestryOf(block).some(({ name }) => /^(mixin|each|for|while)$/.test(name));
}
