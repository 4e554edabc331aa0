import path from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { LRUCache } from 'lru-cache';
import { SourceMapConsumer, type RawSourceMap } from 'source-map-js';
import { messageOf } from '../../model/errors.js';
import { redactUrls } from '../../model/redact.js';
import type { LiveSheet, ProjectOptions } from '../../model/styles.js';
import { dependencyOf } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import { sameText, type SourceFile } from '../repo/source-file.js';
import { withSuffixOf } from '../repo/urls.js';
import { lastAtOrBefore, type Position } from '../text-position.js';

/** A position in one of a map's sources. */
export interface Original extends Position {
  source: string;
}

/** A decoded map. `keys` are the generated positions, ascending, with `originals` beside them. */
interface Mappings {
  keys: number[];
  originals: Original[];
  contents: Map<string, string | null | undefined>;
}

const ANNOTATION = /\/\*[#@]\s*sourceMappingURL=(\S+?)\s*\*\/\s*$/;
const SOURCE = /\.(css|pcss|postcss|scss|less|vue|svelte|astro|html?|[jt]sx?)$/i;

const decoded = new LRUCache<string, Mappings>({
  maxSize: 16_000_000,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: decode,
});

/** A sheet's source map, with its sources found in the repository. */
export class SourceMap {
  private readonly files = new Map<string, SourceFile | undefined>();

  private constructor(
    private readonly repo: Repository,
    private readonly mappings: Mappings,
    /** The map's folder in the repository, where the sheet was found on disk. */
    private readonly folder: string | undefined,
    private readonly name: string,
  ) {}

  static async load(
    repo: Repository,
    sheet: LiveSheet,
    onDisk: SourceFile | undefined,
    fetchText: ProjectOptions['fetchText'],
  ): Promise<SourceMap | undefined> {
    const reference = ANNOTATION.exec(sheet.text.slice(sheet.text.lastIndexOf('/*# sourceMappingURL=')))?.[1];
    if (!reference) return undefined;
    const name = `The source map of ${onDisk?.path ?? redactUrls(sheet.url ?? 'a style element')}`;
    const isInline = reference.startsWith('data:');
    const beside = onDisk && path.posix.join(path.posix.dirname(onDisk.path), isInline ? 'inline' : unescape(reference));
    try {
      const text = isInline
        ? decodeDataUrl(reference)
        : ((beside && repo.readInside(beside)?.text) ??
          (await fetchText(new URL(reference, sheet.url ?? sheet.documentUrl).href)));
      if (text === undefined) throw new Error(`${reference} could not be loaded`);
      return new SourceMap(repo, decoded.memo(text), beside && path.posix.dirname(beside), name);
    } catch (error) {
      if (!dependencyOf(onDisk?.path ?? sheet.url ?? ''))
        repo.warn(`${name} is broken (${redactUrls(messageOf(error)).slice(0, 200)}), so the sources were searched.`);
      return undefined;
    }
  }

  get sources(): string[] {
    return [...this.mappings.contents.keys()];
  }

  /** The nearest mapping at or before a generated position, and whether it is at that very position. */
  originalOf(generated: Position): (Original & { exact: boolean }) | undefined {
    const { keys, originals } = this.mappings;
    // The browser drops the byte order mark of compressed output, which the map counts.
    const key = keyOf(generated) + (generated.line === 1 && keys[0] === keyOf({ line: 1, column: 2 }) ? 1 : 0);
    const index = lastAtOrBefore(keys, key);
    return index < 0 ? undefined : { ...originals[index], exact: keys[index] === key };
  }

  /** Undefined, with a warning, where the map cannot be trusted about this source. */
  fileOf(source: string): SourceFile | undefined {
    return this.files.getOrInsertComputed(source, () => {
      const name = this.pathOf(source);
      if (!name || !SOURCE.test(name)) return undefined;
      const file = this.repo.readInside(name);
      // Svelte's development server adds an empty rule to each component.
      const content = this.mappings.contents.get(source)?.replace(' *{}</style>', '</style>');
      if (!file && !dependencyOf(name)) {
        const problem = this.repo.contains(name) ? 'is stale: it names a missing file' : 'points outside repoRoot';
        this.repo.warn(`${this.name} ${problem}, ${source}, so the sources were searched.`);
      }
      // A component's map may hold only its style block.
      if (!file || !content || sameText(content, file.text) || file.text.includes(content)) return file;
      return this.distrust(source, file);
    });
  }

  distrust(source: string, file: SourceFile): undefined {
    this.repo.warn(`${this.name} is stale: ${file.path} has changed since the build, so the sources were searched.`);
    this.files.set(source, undefined);
    return undefined;
  }

  private pathOf(source: string): string | undefined {
    if (source.startsWith('data:')) return undefined;
    if (source.startsWith('file:///')) return this.repo.relative(fileURLToPath(source));
    const isVirtual = /^[\w-]+:\/\//.test(source);
    const name = unescape(source.replace(/^[\w-]+:\/\/[^/]*\/|\?.*/g, ''));
    const direct = path.isAbsolute(name)
      ? this.repo.relative(name)
      : path.posix.join(isVirtual ? '.' : (this.folder ?? '.'), name);
    if (this.repo.read(direct) || (this.folder !== undefined && !isVirtual && !path.isAbsolute(name))) return direct;
    // Where the sheet's place on disk is unknown, so is the start of a relative path.
    const tail = name.replace(/^(\.{0,2}\/)+/, '');
    if (dependencyOf(tail)) return tail;
    const found = withSuffixOf(this.repo.list(SOURCE), tail).filter(
      (file) => `/${file}`.endsWith(`/${tail}`) || tail.endsWith(`/${file}`),
    );
    return found.length === 1 ? found[0] : direct;
  }
}

function keyOf({ line, column }: Position): number {
  return line * 2 ** 26 + column;
}

function decodeDataUrl(url: string): string {
  const comma = url.indexOf(',');
  const body = url.slice(comma + 1);
  return url.slice(0, comma).endsWith(';base64') ? Buffer.from(body, 'base64').toString() : unescape(body);
}

function decode(text: string): Mappings {
  const raw = JSON.parse(text.replace(/^\uFEFF/, '')) as RawSourceMap;
  // The library resolves source names as URLs for every mapping, so it is given their numbers instead.
  const names = raw.sources.map((source) => (raw.sourceRoot ? `${raw.sourceRoot.replace(/\/$/, '')}/${source}` : source));
  const consumer = new SourceMapConsumer({ ...raw, sourceRoot: undefined, sources: names.map((_, index) => String(index)) });
  const mappings: Mappings = {
    keys: [],
    originals: [],
    contents: new Map(names.map((name, index) => [name, raw.sourcesContent?.[index]])),
  };
  consumer.eachMapping(({ source, generatedLine, generatedColumn, originalLine, originalColumn }) => {
    if (source === null || originalLine === null || originalColumn === null) return;
    mappings.keys.push(keyOf({ line: generatedLine, column: generatedColumn + 1 }));
    mappings.originals.push({ source: names[Number(source)], line: originalLine, column: originalColumn + 1 });
  });
  return mappings;
}
