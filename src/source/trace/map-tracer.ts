import { sheetsOf } from '../css/parse.js';
import { longhandsOf, ownLonghand, winnerOf } from '../css/shorthands.js';
import { declarationsOf, isRepeated, nodeAt, ROOT, type Block, type Declaration, type StyleNode } from '../css/tree.js';
import { STYLESHEET } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import type { BuiltRule, BuiltSheet } from './built-sheet.js';
import type { Original, SourceMap } from './source-map.js';
import type { Tracer } from './tracer.js';

/** Follows a source map, and believes it only where parsing finds the same kind of thing at the other end. */
export class MapTracer implements Tracer {
  readonly via = 'source-map';

  constructor(
    private readonly repo: Repository,
    private readonly built: BuiltSheet,
    private readonly map: SourceMap,
  ) {}

  blockOf({ block }: BuiltRule): Block | undefined {
    const found = this.follow(block);
    if (!found) return undefined;
    const { original, file } = found;
    // Tailwind 3 maps a rule that holds only an @apply to that statement.
    const node = found.node?.kind === 'block' && found.node.name === 'apply' ? found.node.parent : found.node;
    if (node?.kind === 'block' && node.name !== ROOT && this.resembles(node, block)) return node;
    return original.exact && STYLESHEET.test(file.path) && node?.kind !== 'block'
      ? this.map.distrust(original.source, file)
      : undefined;
  }

  sourceOf(built: Declaration, longhand: string): Declaration | undefined {
    const found = this.follow(built);
    if (!found) return undefined;
    const { node, original, file, offset } = found;
    const own = original.exact && node?.kind === 'declaration' && node.start === offset;
    if (own && (ownLonghand(node.property, longhand) ?? node.property.includes('{'))) {
      // A stale map may land on the same property of a neighbouring rule.
      const block = isRepeated(node.block) ? node.block : this.blockOf(this.built.ruleOf(built));
      return block && this.map.fileOf(original.source) ? node : this.map.distrust(original.source, file);
    }
    // Compressed output has one mapping for a whole source line, and some tools map only rules.
    const block = this.blockOf(this.built.ruleOf(built));
    const winner = block && winnerOf(declarationsOf(block), longhand);
    if (!original.exact) return winner;
    // Tools make declarations from an at-rule, or from a related declaration: with a prefix, or joined into a shorthand.
    const isGenerated = own
      ? built.property.includes(node.property.split('-')[0]) || built.property.startsWith('-')
      : node?.kind === 'block' && node.name !== ROOT && node.name !== '';
    return isGenerated || !STYLESHEET.test(file.path) ? undefined : this.map.distrust(original.source, file);
  }

  outputsOf(source: Declaration): Declaration[] {
    const { file } = source.block;
    const { line } = file.placeOf(source.start);
    const lines = this.built.root.file.lines();
    const interpolated = source.property.includes('{');
    return this.built
      .declarationsWhere((body) => interpolated || body.includes(source.property))
      .filter(({ property }) => interpolated || property === source.property)
      .filter((built) => {
        const original = this.map.originalOf(lines.positionOf(built.start));
        if (!original || (original.exact && original.line !== line)) return false;
        return this.map.fileOf(original.source) === file && this.sourceOf(built, longhandsOf(built.property)[0]) === source;
      });
  }

  private follow(
    built: StyleNode,
  ): { original: Original & { exact: boolean }; file: SourceFile; offset?: number; node?: StyleNode } | undefined {
    const original = this.map.originalOf(this.built.root.file.lines().positionOf(built.start));
    const file = original && this.map.fileOf(original.source);
    if (!original || !file) return undefined;
    const at = (offset: number | undefined): { offset?: number; node?: StyleNode } => ({
      offset,
      node: offset === undefined ? undefined : nodeAt(sheetsOf(this.repo, file), offset),
    });
    const found = at(file.lines().offsetOf(original));
    // Some compilers count a byte order mark as a column, and some do not.
    const isShifted =
      original.line === 1 && file.text.startsWith('\uFEFF') && (found.offset === 0 || found.node?.start !== found.offset);
    return { original, file, ...(isShifted ? at(original.column) : found) };
  }

  /** Every name that the source selector spells out is in the built one. */
  private resembles(source: Block, built: Block): boolean {
    if (source.name !== '' || /[{%]/.test(source.prelude)) return true;
    const selector = (built.name === '' ? built : built.parent)?.prelude ?? '';
    const first = source.prelude.split(',').map((one) => one.replace(/:[\w-]+(\(.*\))?|\[.*?\]/g, '').match(/[\w-]+/g) ?? []);
    return first.some((names) => names.every((name) => new RegExp(RegExp.escape(name), 'i').test(selector)));
  }
}
