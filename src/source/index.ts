import { DesignMatchError } from '../model/errors.js';
import type { SourceLocation } from '../model/report.js';
import type { Change, Draft, Drafts, ElementFacts, LiveSheet, Project, ProjectOptions, StyleSite } from '../model/styles.js';
import { classesIn } from './css/selectors.js';
import { winnerOf } from './css/shorthands.js';
import { declarationsOf } from './css/tree.js';
import { declined } from './drafts/combine.js';
import { markupDrafts } from './drafts/markup-drafts.js';
import { ruleDrafts } from './drafts/rule-drafts.js';
import type { Request } from './drafts/writing.js';
import { uniqueBy } from '../model/lists.js';
import { findTags } from './markup/find-tags.js';
import { locateMarkup } from './markup/locate.js';
import { attributeStyles, inlineStyles } from './markup/tag-styles.js';
import { Repository } from './repo/repository.js';
import { designTokenFor, storedTokenFor } from './tokens/naming.js';
import { BuiltSheet, selectorsOf, type BuiltRule } from './trace/built-sheet.js';
import { TracedSheet } from './trace/traced-sheet.js';
import { findClassPlaces } from './utilities/class-places.js';
import { familyOf, splitClass } from './utilities/families.js';
import { utilityDrafts } from './utilities/utility-drafts.js';

/** Opens a repository for one check. Nothing is read until something is asked. */
export function openProject(options: ProjectOptions): Project {
  return new SourceProject(options);
}

class SourceProject implements Project {
  private readonly repo: Repository;
  private readonly sheets = new Map<string, Promise<TracedSheet>>();
  /** The last sheet that held a utility class, for an element that has none to go by. */
  private utilities?: BuiltSheet;

  constructor(private readonly options: ProjectOptions) {
    this.repo = new Repository(options.repoRoot, options.platform, options.warn);
  }

  async locate(site: StyleSite, property?: string): Promise<SourceLocation | undefined> {
    const { element } = site;
    if (site.kind === 'utility') return this.locateClass(element, site.current?.className);
    if (site.kind !== 'rule') return this.locateInTag(site.kind, element, property);
    const sheet = await this.open(site.sheet);
    const rule = sheet.rule(site.rule);
    if (!rule) return undefined;
    const built = property ? winnerOf(rule.declarations, property) : undefined;
    const traced =
      built && property
        ? (sheet.sourceOf(built, property, element) ?? sheet.callBehind(rule, element))
        : sheet.blockOf(rule, element);
    const location = traced && sheet.locationOf(traced);
    const className = ownClassOf(rule, element);
    const isGenerated = location ? location.dependency === 'tailwindcss' : site.sheet.text.includes('--tw-');
    return isGenerated && className ? this.locateClass(element, className) : location;
  }

  locateMarkup(element: ElementFacts, text?: string): Promise<SourceLocation | undefined> {
    return Promise.resolve(locateMarkup(this.repo, element, text));
  }

  async draft(change: Change): Promise<Drafts> {
    if (change.settings.length === 0) return declined();
    const result = await this.draftsAt({ repo: this.repo, change, designTokens: this.options.designTokens });
    const drafts = uniqueBy(
      result.drafts.filter(
        ({ effects, edits }) => effects.length > 0 && edits.some(({ oldText, newText }) => oldText !== newText),
      ),
      ({ edits }) => JSON.stringify(edits),
    );
    // Writing such a file back would destroy the bytes that could not be read.
    const [garbled] = drafts.flatMap(({ edits }) => edits).filter(({ file }) => this.read(file).includes('\uFFFD'));
    if (garbled)
      return declined(`${garbled.file}:${garbled.line} is not patched, as the file is not valid UTF-8. Save it as UTF-8.`);
    return { ...result, drafts: drafts.map((draft) => this.named(draft, change)) };
  }

  read(file: string): string {
    const source = this.repo.readInside(file);
    if (!source) throw new DesignMatchError(`${file} is not a readable file in ${this.repo.root}. Check repoRoot.`);
    return source.text;
  }

  private async draftsAt(request: Request): Promise<Drafts> {
    const { site } = request.change;
    if (site.kind === 'utility') {
      if (!site.current) return utilityDrafts(request, site.twins, this.utilities);
      const { className, sheet, rule } = site.current;
      const built = (this.utilities = BuiltSheet.of(sheet.text));
      const own = built.align(sheet)[rule];
      if (!own) return declined();
      const swaps = utilityDrafts(request, site.twins, built, { className, rule: own });
      // Tailwind's own layer also holds the classes that the project defines with @utility.
      const isCustom =
        swaps.drafts.length === 0 &&
        !familyOf(splitClass(className).utility) &&
        sheet.rules[rule].parents.includes('@layer utilities');
      return isCustom ? this.draftsInRule(request, sheet, rule) : swaps;
    }
    if (site.kind !== 'rule') return markupDrafts(request, site.kind);
    return this.draftsInRule(request, site.sheet, site.rule);
  }

  private async draftsInRule(request: Request, live: LiveSheet, index: number): Promise<Drafts> {
    const sheet = await this.open(live);
    const rule = sheet.rule(index);
    if (!rule)
      return declined(`${live.rules[index]?.selector} is not in the text of its style sheet; a script may have added it.`);
    return ruleDrafts(request, sheet, rule);
  }

  private open(sheet: LiveSheet): Promise<TracedSheet> {
    const key = `${sheet.id} ${sheet.documentUrl} ${sheet.text.length} ${sheet.rules.length}`;
    return this.sheets.getOrInsertComputed(key, () => TracedSheet.open(this.repo, sheet, this.options.fetchText));
  }

  private named(draft: Draft, { settings: [{ property }] }: Change): Draft {
    const { token = storedTokenFor(this.repo, property, draft.value), ...rest } = draft;
    const figmaToken = designTokenFor(this.options.designTokens, property, draft.value);
    return { ...rest, ...(token && { token }), ...(figmaToken && { figmaToken }) };
  }

  private locateClass(element: ElementFacts, className: string | undefined): SourceLocation | undefined {
    const found = findClassPlaces(this.repo, element, [element.twinIndex], className);
    return found && { ...found.places[0].file.placeOf(found.places[0].start), via: found.via, confidence: found.confidence };
  }

  private async locateInTag(
    kind: 'inline' | 'attribute',
    element: ElementFacts,
    property?: string,
  ): Promise<SourceLocation | undefined> {
    const found = findTags(this.repo, element, [element.twinIndex]);
    if (!found) return undefined;
    const [tag] = found.tags;
    const block = kind === 'inline' ? await inlineStyles(tag) : attributeStyles(tag);
    const node = (block && property && winnerOf(declarationsOf(block), property)) || block || tag;
    return { ...tag.file.placeOf(node.start), via: found.via, confidence: found.confidence };
  }
}

function ownClassOf(rule: BuiltRule, { classes }: ElementFacts): string | undefined {
  return selectorsOf(rule.block)
    .map((selector) => classesIn(selector)[0])
    .find((name) => classes.includes(name));
}
