import path from 'node:path';
import type { Platform } from '../../model/styles.js';
import { lazy, memoByObject } from '../../model/memo.js';
import { MAX_FILE_BYTES, readText, realPathOf, statOf } from './disk.js';
import { dependencyOf, isOutputPath, rankOf, stemOf, STYLESHEET } from './file-kinds.js';
import { SourceFile } from './source-file.js';
import { isIgnored, MAX_FOLDERS, walk } from './walk.js';

const GENERATED =
  /\/\*[#@] sourceMappingURL=|^\s*\/\*! tailwindcss v|^\s*\/\*[\s*]*(do not edit|auto-?generated|this file (is|was) (auto-?)?generated)/i;

const MINIFIED_RULES_PER_LINE = 25;

/** The files as one check sees them: each is read once, so that all drafts refer to the same text. */
export class Repository {
  readonly root: string;
  private readonly realRoot: string;
  private readonly files = new Map<string, SourceFile | undefined>();
  private readonly lists = new Map<RegExp, string[]>();
  private readonly editable = new Map<SourceFile, boolean>();
  private readonly warned = new Set<string>();

  private readonly paths = lazy(() => {
    const { files, complete } = walk(this.root, (file) => this.read(file)?.text);
    if (!complete)
      this.warn(`Only the first ${MAX_FOLDERS} folders of ${this.root} were searched. Set repoRoot to the app's folder.`);
    return files;
  });

  readonly platform = lazy((): Platform => {
    if (this.givenPlatform !== 'auto') return this.givenPlatform;
    if (this.read('layout/theme.liquid') ?? this.read('config/settings_schema.json')) return 'shopify';
    if (this.read('stencil.conf.json') ?? this.read('stencil.conf.js') ?? this.read('config.stencil.json')) return 'bigcommerce';
    if (this.dependsOn('react')) return 'react';
    if (this.dependsOn('vue') || this.dependsOn('nuxt')) return 'vue';
    return this.dependsOn('tailwindcss') ? 'html-tailwind' : 'auto';
  });

  constructor(
    root: string,
    private readonly givenPlatform: Platform,
    private readonly report: (message: string) => void,
  ) {
    this.root = path.resolve(root);
    this.realRoot = realPathOf(this.root) ?? this.root;
  }

  warn(message: string): void {
    if (!this.warned.has(message)) this.report(message);
    this.warned.add(message);
  }

  read(file: string): SourceFile | undefined {
    return this.files.getOrInsertComputed(file, () => {
      const absolute = path.resolve(this.root, file);
      const stats = statOf(absolute);
      if (!stats?.isFile()) return undefined;
      if (stats.size > MAX_FILE_BYTES) {
        this.warn(`${file} was not searched: it is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
        return undefined;
      }
      const text = readText(absolute, stats);
      if (text?.startsWith('\uFFFD\uFFFD')) this.warn(`${file} was not searched: it is UTF-16. Save it as UTF-8.`);
      return text === undefined ? undefined : SourceFile.of(file, text);
    });
  }

  /** Reads a path that the page named, provided that it is the repository's or an installed package's. */
  readInside(file: string): SourceFile | undefined {
    return file.includes('node_modules/') || this.contains(file) ? this.read(file) : undefined;
  }

  /** The paths that git does not ignore, in the order of the search. */
  list(pattern: RegExp): string[] {
    return this.lists.getOrInsertComputed(pattern, () =>
      this.paths()
        .filter((file) => pattern.test(file))
        .map((file) => ({ file, rank: this.rank(file) }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ file }) => file),
    );
  }

  /** The listed files, other than build output, whose text passes a test. */
  search(pattern: RegExp, holds: (text: string) => boolean): SourceFile[] {
    return this.list(pattern)
      .map((file) => (isOutputPath(file) && !dependencyOf(file) ? undefined : this.read(file)))
      .filter((file): file is SourceFile => file !== undefined && holds(file.text));
  }

  rank(file: string): number {
    return rankOf(file, this.platform());
  }

  relative(absolute: string): string {
    const [plain, real] = [this.root, this.realRoot].map((root) => path.relative(root, absolute).replaceAll(path.sep, '/'));
    return plain.startsWith('../') ? real : plain;
  }

  /** A file of an installed package, looked up from a folder as Node would. */
  readPackageFile(request: string, folder = '.'): SourceFile | undefined {
    for (let at = path.resolve(this.root, folder); ; at = path.dirname(at)) {
      const file = this.read(path.relative(this.root, path.join(at, 'node_modules', request)).replaceAll(path.sep, '/'));
      if (file || at === path.dirname(at)) return file;
    }
  }

  dependsOn(name: string): boolean {
    return this.read('package.json')?.text.includes(`"${name}"`) ?? false;
  }

  ownerOf(file: SourceFile): string | undefined {
    return packageOf(file);
  }

  isOutput(file: SourceFile): boolean {
    if (dependencyOf(file.path)) return false;
    if (isOutputPath(file.path) || isIgnored(file.path, (name) => this.read(name)?.text)) return true;
    return looksGenerated(file);
  }

  isEditable(file: SourceFile): boolean {
    return this.editable.getOrInsertComputed(file, () => !this.ownerOf(file) && this.contains(file.path) && !this.isOutput(file));
  }

  /** Follows links, so that none leads a read or an edit out of the repository. */
  contains(file: string): boolean {
    const absolute = path.resolve(this.root, file);
    const inner = path.relative(this.realRoot, realPathOf(absolute) ?? path.resolve(this.realRoot, file));
    return inner.split(path.sep)[0] !== '..' && !path.isAbsolute(inner);
  }
}

/** The package that owns a file: by its folder, or for a copied sheet by a release banner that bears the file's name. */
const packageOf = memoByObject(({ path: name, text }: SourceFile): string | undefined => {
  const banner = /^(?:@charset[^;]*;)?\s*\/\*![\s*]*([\w-]+)[\w. ]* v?\d+\.\d+/.exec(text.slice(0, 200))?.[1].toLowerCase();
  return dependencyOf(name) ?? (banner && stemOf(name).startsWith(banner) && name.endsWith('.css') ? banner : undefined);
});

/** A sheet that names its source map or its generator, holds Tailwind's base styles, or is minified. */
const looksGenerated = memoByObject((file: SourceFile): boolean => {
  const { text } = file;
  if (!STYLESHEET.test(file.path)) return false;
  const isMinified = text
    .slice(0, 20_000)
    .split('\n')
    .some((line) => line.split('{').length > MINIFIED_RULES_PER_LINE);
  return isMinified || text.includes('--tw-ring-offset-width:') || GENERATED.test(`${text.slice(0, 200)}\n${text.slice(-300)}`);
});
