import type { ElementFacts } from '../../model/styles.js';
import { sheetsOf } from '../css/parse.js';
import { mayMatch, WILDCARD } from '../css/selectors.js';
import { longhandsOf, ownLonghand, winnerOf } from '../css/shorthands.js';
import { ancestryOf, descendantsOf, type Block, type Declaration } from '../css/tree.js';
import { bestOf } from '../../model/lists.js';
import { lazy } from '../../model/memo.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { selectorsOf, type BuiltRule, type BuiltSheet } from './built-sheet.js';
import { agreement, likeness, type Compile } from './likeness.js';
import { placementsOf, type Placement } from './placements.js';
import { textFilterFor } from './text-filter.js';
import type { Tracer } from './tracer.js';

/** What a search may look at. */
export interface Haystack {
  /** The files that may hold the sheet's rules. */
  files: () => SourceFile[];
  rootsOf: (file: SourceFile) => Block[];
  /** Files that are known to feed the sheet, and so outrank all others. */
  isPreferred: (file: SourceFile) => boolean;
  /** Replaces the look for the selector's names, where those are generated. */
  mayHold?: (file: SourceFile, rule: BuiltRule) => boolean;
  compile: Compile;
}

const NEIGHBOURS = [-3, -2, -1, 1, 2, 3];

/** Finds a built rule's source by its selector, and confirms it by its conditions, declarations and neighbours. */
export class SearchTracer implements Tracer {
  readonly via = 'search';
  private readonly placements = new Map<SourceFile, Placement[]>();
  private readonly candidates = new Map<BuiltRule, Placement[]>();
  private readonly scores = new Map<Placement, Map<BuiltRule, number>>();
  private readonly mixins = new Map<string, Block | undefined>();
  private readonly files: () => SourceFile[];

  constructor(
    private readonly repo: Repository,
    private readonly built: BuiltSheet,
    private readonly haystack: Haystack,
  ) {
    this.files = lazy(haystack.files);
  }

  blockOf(rule: BuiltRule, element?: ElementFacts): Block | undefined {
    const candidates = this.candidatesFor(rule).filter(
      ({ declarations }) =>
        declarations.length === 0 ||
        rule.declarations.length === 0 ||
        declarations.some((source) => longhandsOf(source.property).some((name) => winnerOf(rule.declarations, name))),
    );
    return this.choose(rule, forElement(candidates, rule, element), () => 0)?.block;
  }

  sourceOf(built: Declaration, longhand: string, element?: ElementFacts): Declaration | undefined {
    const rule = this.built.ruleOf(built);
    return this.sourceAmong(forElement(this.candidatesFor(rule), rule, element), rule, longhand);
  }

  sourcesBySelector(built: Declaration, longhand: string): (Declaration | undefined)[] {
    const rule = this.built.ruleOf(built);
    const candidates = this.candidatesFor(rule);
    if (candidates.length < 2) return [];
    return selectorsOf(rule.block).map((selector) =>
      this.sourceAmong(
        candidates.filter(({ matches }) => matches(selector)),
        rule,
        longhand,
      ),
    );
  }

  outputsOf(source: Declaration): Declaration[] {
    const mixin = ancestryOf(source.block).some(
      ({ name, prelude, syntax }) => name === 'mixin' || prelude[0] === (syntax === 'less' ? '.' : '%'),
    );
    const files = mixin ? this.files().filter(({ text }) => /@include|@extend|^\s*\.[\w-]+(\(.*\))?;/m.test(text)) : [];
    const placements = [...new Set([source.block.file, ...files])].flatMap((file) => this.placementsIn(file));
    const [longhand] = longhandsOf(source.property);
    const outputs = placements
      .filter(({ declarations }) => declarations.includes(source))
      .flatMap((placement) =>
        this.rulesFor(placement).filter((rule) => {
          if (this.likeness(placement, rule) === -Infinity) return false;
          const rivals = this.candidatesFor(rule).filter(({ selectors }) =>
            selectors.some((one) => placement.selectors.includes(one)),
          );
          return this.sourceAmong(rivals, rule, longhand) === source;
        }),
      )
      .flatMap((rule) => winnerOf(rule.declarations, longhand) ?? []);
    return [...new Set(outputs)];
  }

  private sourceAmong(candidates: Placement[], rule: BuiltRule, longhand: string): Declaration | undefined {
    const sourceIn = ({ declarations }: Placement): Declaration | undefined => winnerOf(declarations, longhand);
    const chosen = this.choose(rule, candidates.filter(sourceIn), (placement, other) => {
      const source = sourceIn(placement) as Declaration;
      return 4 * agreement(source, other, ownLonghand(source.property, longhand) ?? longhand, this.haystack.compile) || -Infinity;
    });
    return chosen && sourceIn(chosen);
  }

  /** The block that suits the rule best, provided that no other built rule suits that block better. */
  private choose(
    rule: BuiltRule,
    candidates: Placement[],
    bonus: (placement: Placement, rule: BuiltRule) => number,
  ): Placement | undefined {
    const score = (placement: Placement, other: BuiltRule): number => this.likeness(placement, other) + bonus(placement, other);
    const rivalsOf = (placement: Placement): BuiltRule[] => bestOf(this.rulesFor(placement), (other) => score(placement, other));
    const faithful = candidates.filter((one) => score(one, rule) > -Infinity && (isShared(one) || rivalsOf(one).includes(rule)));
    const standing = ({ block }: Placement): number =>
      this.haystack.isPreferred(block.file) ? 2 : this.repo.rank(block.file.path) > 2 ? -2 : 0;
    let best = bestOf(faithful, (placement) => score(placement, rule) + standing(placement));
    const fileOf = ({ block }: Placement): SourceFile => block.file;
    if (Map.groupBy(best, fileOf).size > 1)
      best = bestOf(
        best,
        (placement) => this.neighboursIn(fileOf(placement), rule) - this.repo.rank(fileOf(placement).path) / 10,
      );
    if (best.length <= 1) return best[0];
    // Equal rules keep their order through a build. Of equal rules, a minifier keeps the last.
    const twins = rivalsOf(best[0]);
    if (Map.groupBy(best, fileOf).size === 1 && twins.includes(rule) && !(isAnonymous(best[0]) && twins.length !== best.length)) {
      return best.at(twins.indexOf(rule) - twins.length);
    }
    if (best.every(({ block }) => this.repo.ownerOf(block.file))) return undefined;
    const places = best.slice(0, 3).map(({ block }) => `${block.file.path}:${block.file.placeOf(block.start).line}`);
    this.repo.warn(
      `The rule ${rule.selector} was not traced: it could come from ${places.join(' or ')}. A CSS source map would tell.`,
    );
    return undefined;
  }

  private likeness(placement: Placement, rule: BuiltRule): number {
    const scores = this.scores.getOrInsertComputed(placement, () => new Map<BuiltRule, number>());
    return scores.getOrInsertComputed(rule, () => likeness(placement, rule, this.haystack.compile));
  }

  private neighboursIn(file: SourceFile, rule: BuiltRule): number {
    const near = NEIGHBOURS.flatMap((step) => this.built.rules[rule.index + step] ?? []);
    const fit = (other: BuiltRule): number =>
      this.placementsIn(file).reduce((top, one) => Math.max(top, this.likeness(one, other)), 0);
    return near.reduce((sum, other) => sum + fit(other), 0);
  }

  private rulesFor(placement: Placement): BuiltRule[] {
    const index = this.built.bySelector();
    const exact = placement.selectors.filter((selector) => index.has(selector));
    const selectors = exact.length === placement.selectors.length ? exact : [...index.keys()].filter(placement.matches);
    return [...new Set(selectors.flatMap((selector) => index.get(selector) ?? []))].sort((a, b) => a.index - b.index);
  }

  private candidatesFor(rule: BuiltRule): Placement[] {
    return this.candidates.getOrInsertComputed(rule, () => {
      const selectors = selectorsOf(rule.block);
      const mayDefine = textFilterFor(selectors);
      const mayHold = (file: SourceFile): boolean => this.haystack.isPreferred(file) || mayDefine(file);
      return this.files()
        .filter((file) => this.haystack.mayHold?.(file, rule) ?? mayHold(file))
        .flatMap((file) => this.placementsIn(file).filter(({ matches }) => selectors.some(matches)));
    });
  }

  private placementsIn(file: SourceFile): Placement[] {
    return this.placements.getOrInsertComputed(file, () =>
      this.haystack.rootsOf(file).flatMap((root) => placementsOf(root, (name) => this.findMixin(name, file))),
    );
  }

  /** A dependency's mixins are left closed: nothing in them could be edited. */
  private findMixin(name: string, user: SourceFile): Block | undefined {
    const heading = /^[\w-]/.test(name) ? `@mixin ${name}` : name;
    const defines = (node: Block): boolean =>
      (node.name === 'mixin' || (node.name === '' && !node.parent?.parent)) &&
      node.prelude.split(/[\s(]/)[0] === name &&
      (node.name === 'mixin' || node.prelude === name);
    const within = (file: SourceFile): Block | undefined =>
      this.mixins.getOrInsertComputed(`${file.path} ${name}`, () =>
        file.text.includes(heading) && !this.repo.ownerOf(file)
          ? sheetsOf(this.repo, file)
              .flatMap((root) => descendantsOf(root))
              .find((node): node is Block => node.kind === 'block' && defines(node))
          : undefined,
      );
    if (this.repo.ownerOf(user)) return undefined;
    return (
      within(user) ??
      this.mixins.getOrInsertComputed(name, () =>
        this.files()
          .map((file) => (file.text.includes(heading) ? within(file) : undefined))
          .find(Boolean),
      )
    );
  }
}

/** A loop's body, or a styled component with variants, is the source of many rules. */
function isShared({ selectors }: Placement): boolean {
  return selectors.some((selector) => selector.includes(WILDCARD));
}

function isAnonymous({ selectors }: Placement): boolean {
  return selectors.every((selector) => selector === `.${WILDCARD}`);
}

/** Of the source rules that a minifier joined, those that style this element. */
function forElement(candidates: Placement[], rule: BuiltRule, element: ElementFacts | undefined): Placement[] {
  const own = element ? selectorsOf(rule.block).filter((selector) => mayMatch(selector, element, element.ancestors)) : [];
  const narrowed = candidates.filter(({ matches }) => own.some(matches));
  return narrowed.length > 0 ? narrowed : candidates;
}
