import type { SourceLocation } from '../../model/report.js';
import type { Effect, ElementFacts, LiveSheet, ProjectOptions } from '../../model/styles.js';
import { sheetsOf } from '../css/parse.js';
import { ownLonghand, winnerOf } from '../css/shorthands.js';
import { ancestryOf, isRepeated, type Block, type Declaration, type StyleNode } from '../css/tree.js';
import { splitList } from '../css/words.js';
import { lazy } from '../../model/memo.js';
import { importClosure, requestsOf } from '../preprocessor/imports.js';
import type { Scope } from '../preprocessor/scope.js';
import { Scopes } from '../preprocessor/scopes.js';
import { dependencyOf, PREPROCESSED, stemOf, STYLESHEET, TEMPLATE } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { documentFileOf, urlPathOf } from '../repo/urls.js';
import { scriptHaystack } from '../scripts/haystack.js';
import { BuiltSheet, type BuiltRule } from './built-sheet.js';
import { MapTracer } from './map-tracer.js';
import { SearchTracer, type Haystack } from './search-tracer.js';
import { devFileOf, hasPreprocessedTwin, servedFileOf, servedTracer, styleElementOf } from './served-file.js';
import { SourceMap } from './source-map.js';
import type { Tracer } from './tracer.js';

export interface Traced<T extends StyleNode> {
  node: T;
  tracer: Tracer;
}

/** How many rules at the end of a sheet are traced to learn what it is compiled from. A project's own rules come last. */
const SAMPLED_RULES = 8;

/** A live sheet, joined to its text and its sources. */
export class TracedSheet {
  readonly scopes: Scopes;
  private readonly aligned: (BuiltRule | undefined)[];
  private readonly liveIndex = lazy(() => new Map(this.aligned.map((rule, index) => [rule, index])));
  private readonly tracers: Tracer[] = [];

  /** The scope of the Sass or Less entry file that the sheet is compiled from. */
  readonly scope = lazy((): Scope | undefined => {
    if (this.owner) return undefined;
    const dev = devFileOf(this.repo, this.live);
    const named = this.repo.list(PREPROCESSED).find((file) => stemOf(file) === this.stem && this.repo.rank(file) <= 1);
    const entry = dev ?? (named ? this.repo.read(named) : undefined);
    if (entry) return PREPROCESSED.test(entry.path) ? this.scopes.of(entry) : undefined;
    if (this.repo.list(PREPROCESSED).length === 0) return undefined;
    for (const rule of this.built.rules.slice(-SAMPLED_RULES).reverse()) {
      const block = this.blockOf(rule)?.node;
      const scope = block && !this.repo.ownerOf(block.file) ? this.scopes.around({ block }) : undefined;
      if (scope) return scope;
    }
    // An entry file may do nothing but configure a framework.
    const [only, second] = this.repo
      .list(PREPROCESSED)
      .filter((file) => !/(^|\/)_[^/]*$/.test(file) && this.repo.rank(file) <= 1);
    const file = only && !second && this.tracers.at(-1)?.via === 'search' ? this.repo.read(only) : undefined;
    return file && requestsOf(file).length > 0 ? this.scopes.of(file) : undefined;
  });

  private constructor(
    private readonly repo: Repository,
    readonly live: LiveSheet,
    readonly built: BuiltSheet,
    private readonly stem: string,
    /** The package that the whole sheet belongs to. */
    readonly owner: string | undefined,
  ) {
    this.aligned = this.built.align(live);
    this.scopes = new Scopes(repo, stem);
  }

  static async open(repo: Repository, live: LiveSheet, fetchText: ProjectOptions['fetchText']): Promise<TracedSheet> {
    const [served, dev] = [servedFileOf(repo, live), devFileOf(repo, live)];
    const onDisk = served ?? dev;
    const name = onDisk?.path ?? urlPathOf(live.url ?? '');
    const owner = onDisk ? repo.ownerOf(onDisk) : (dependencyOf(name) ?? cdnPackageOf(live));
    const source = served && (owner ?? (!repo.isOutput(served) && !hasPreprocessedTwin(repo, served))) ? served : undefined;
    // A sheet that is its own source is parsed once.
    const built = BuiltSheet.of(source?.text === live.text ? source : live.text);
    const sheet = new TracedSheet(repo, live, built, stemOf(name), owner);
    const map = sheet.owner ? undefined : await SourceMap.load(repo, live, onDisk, fetchText);
    if (map) sheet.tracers.push(new MapTracer(repo, sheet.built, map));
    const element = live.url ? undefined : styleElementOf(repo, live);
    if (element && !repo.isOutput(element.file)) sheet.tracers.push(servedTracer(sheet.built, new BuiltSheet(element)));
    else if (source) sheet.tracers.push(servedTracer(sheet.built, BuiltSheet.of(source)));
    else if (!sheet.owner) {
      const haystack = (await scriptHaystack(repo, live)) ?? sheet.styleHaystack(served, dev);
      sheet.tracers.push(new SearchTracer(repo, sheet.built, haystack));
    }
    return sheet;
  }

  rule(liveIndex: number): BuiltRule | undefined {
    return this.aligned[liveIndex];
  }

  blockOf(rule: BuiltRule, element?: ElementFacts): Traced<Block> | undefined {
    return this.first((tracer) => tracer.blockOf(rule, element));
  }

  sourceOf(built: Declaration, longhand: string, element?: ElementFacts): Traced<Declaration> | undefined {
    // A source map knows only the first of the rules that a minifier merged.
    const isMerged = this.mergedSources(built, longhand).size > 0;
    return this.first((tracer) =>
      isMerged && tracer.via === 'source-map' ? undefined : tracer.sourceOf(built, longhand, element),
    );
  }

  /** The `@include`, `@apply` or `@extend` that may have brought a rule the declarations that its block does not spell out. */
  callBehind(rule: BuiltRule, element: ElementFacts): Traced<Block> | undefined {
    const traced = this.blockOf(rule, element);
    const calls =
      traced?.node.children.filter((node): node is Block => node.kind === 'block' && node.bodyStart === undefined) ?? [];
    return traced && calls.length > 0 ? { ...traced, node: calls.length === 1 ? calls[0] : traced.node } : undefined;
  }

  /** Where a minifier made one rule of several: each source of a longhand, with the built selectors that it accounts for. */
  mergedSources(built: Declaration, longhand: string): Map<Declaration, string[]> {
    const written =
      built.block.prelude.includes(',') && built.block.file.text[built.valueStart - 1] === ':'
        ? splitList(built.block.prelude)
        : [];
    const sources = written.length > 1 ? (this.tracers.at(-1)?.sourcesBySelector?.(built, longhand) ?? []) : [];
    const groups = [...Map.groupBy(written.keys(), (index) => sources[index])].flatMap(([source, indexes]) =>
      source ? [[source, indexes.map((index) => written[index].text)] as const] : [],
    );
    return new Map(groups.length > 1 && sources.length === written.length ? groups : []);
  }

  /** The built declarations that a source declaration feeds. `known` is one of them. */
  outputsOf(source: Declaration, known?: Declaration): Declaration[] {
    const isReused = isRepeated(source.block) || (source.block.syntax !== 'css' && ancestryOf(source.block).some(mayBeMixedIn));
    if (known && !isReused) return [known];
    const found = this.tracers.reduce<Declaration[]>(
      (outputs, tracer) => (outputs.length > 0 ? outputs : tracer.outputsOf(source)),
      [],
    );
    return [...new Set([...(known ? [known] : []), ...found])];
  }

  /** What it does to the page when a built declaration gives these values. Longhands that the rule sets again are left out. */
  effectsOf(built: Declaration, values: ReadonlyMap<string, string>): Effect[] {
    const rule = this.built.ruleOf(built);
    const live = [...values].filter(([longhand]) => winnerOf(rule.declarations, longhand) === built);
    return this.effectsOn(
      rule,
      new Map(live.map(([longhand, value]) => [ownLonghand(built.property, longhand) ?? longhand, value])),
    );
  }

  effectsOn(rule: BuiltRule, values: ReadonlyMap<string, string>): Effect[] {
    const index = this.liveIndex().get(rule);
    return index === undefined
      ? []
      : [...values].map(([property, value]) => ({ kind: 'rule', sheet: this.live.id, rule: index, property, value }));
  }

  locationOf({ node, tracer }: Traced<StyleNode>): SourceLocation {
    const { file } = node.kind === 'block' ? node : node.block;
    const dependency = this.repo.ownerOf(file);
    const confidence = tracer.via !== 'search' ? 'high' : this.repo.rank(file.path) > 2 ? 'low' : 'medium';
    return { ...file.placeOf(node.start), via: tracer.via, confidence, ...(dependency && { dependency }) };
  }

  private first<T extends StyleNode>(find: (tracer: Tracer) => T | undefined): Traced<T> | undefined {
    for (const tracer of this.tracers) {
      const node = find(tracer);
      if (node) return { node, tracer };
    }
    return undefined;
  }

  private styleHaystack(served: SourceFile | undefined, dev: SourceFile | undefined): Haystack {
    const { repo, live } = this;
    const preferred = lazy(() =>
      dev ? importClosure(repo, dev) : new Set([live.url ? undefined : documentFileOf(repo, live.documentUrl)]),
    );
    const isSource = (file: SourceFile): boolean =>
      file !== served && !(file.path.endsWith('.css') && (repo.isOutput(file) || hasPreprocessedTwin(repo, file)));
    const hasStyles = (text: string): boolean => /<style|{%-?\s*style/.test(text);
    const everywhere = (): SourceFile[] => [
      ...repo.search(STYLESHEET, () => true),
      ...repo.search(TEMPLATE, hasStyles).filter((file) => !live.url || /\.(vue|svelte|astro|liquid)$/.test(file.path)),
      ...repo.search(/\.s?css\.liquid$/, () => true),
    ];
    return {
      files: () =>
        dev
          ? [...importClosure(repo, dev)].filter((file) => !file.path.includes('node_modules/'))
          : everywhere().filter(isSource),
      rootsOf: (file) => sheetsOf(repo, file),
      isPreferred: (file) => (dev ? file === dev : preferred().has(file)),
      compile: (source) => this.scopes.compile(source),
    };
  }
}

/** A placeholder, a Less class, or a styled component with variants. */
function mayBeMixedIn({ syntax, prelude, file, name }: Block): boolean {
  if (syntax === 'less') return name === '' && (file.text.includes(`${prelude};`) || file.text.includes(`${prelude}(`));
  return syntax !== 'scss' || prelude.startsWith('%');
}

function cdnPackageOf({ url }: LiveSheet): string | undefined {
  return /^https:\/\/(?:cdn\.jsdelivr\.net\/npm|unpkg\.com|cdnjs\.cloudflare\.com\/ajax\/libs|\w+\.bootstrapcdn\.com)\/((?:@[^/]+\/)?[^/@]+)/.exec(
    url ?? '',
  )?.[1];
}
