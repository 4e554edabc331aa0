import type { Confidence } from '../../model/report.js';
import type { Draft, Drafts, Effect, Setting } from '../../model/styles.js';
import { expand, longhandsOf, ownLonghand, winnerOf } from '../css/shorthands.js';
import { ancestryOf, declarationsOf, isRepeated, type Declaration } from '../css/tree.js';
import { conditionsOf, type BuiltRule } from '../trace/built-sheet.js';
import type { Traced, TracedSheet } from '../trace/traced-sheet.js';
import { applyDrafts } from '../utilities/apply-drafts.js';
import { changedSinceBuild } from './changed-values.js';
import { combine, declined } from './combine.js';
import { definitionDrafts, followedVariable, type Use } from './definitions.js';
import { emptyRuleDraftsBeside } from './empty-rules.js';
import { insertions, NEVER_INSERTED, ruleInsertions } from './insert.js';
import { argumentDrafts } from './mixin-arguments.js';
import { explainRefusal } from './refusals.js';
import { rewrites, slotWordsOf } from './rewrite.js';
import { storedDefinitionDrafts } from './stored-definitions.js';
import { writingAt, type Request } from './writing.js';

/** Drafts for a style rule: its declarations are edited, and those that it lacks are inserted. */
export function ruleDrafts(request: Request, sheet: TracedSheet, rule: BuiltRule): Drafts {
  const { site, settings: all } = request.change;
  if (site.kind === 'rule' && site.only) return insertionDrafts(request, sheet, rule, all);
  const groups = Map.groupBy(all, ({ property }) => winnerOf(rule.declarations, property));
  const inEmptyRule = groups.size === 1 && groups.has(undefined) ? emptyRuleDraftsBeside(request, sheet, rule) : undefined;
  const inRule = combine(
    [...groups].flatMap(([built, settings]) => {
      if (!built) return insertionDrafts(request, sheet, rule, settings);
      // A minifier may have made one shorthand of several longhands.
      const traced = settings.map((setting) => ({
        setting: { ...setting, property: ownLonghand(built.property, setting.property) ?? setting.property },
        source: sheet.sourceOf(built, setting.property, request.change.site.element),
      }));
      return [...Map.groupBy(traced, ({ source }) => source?.node).values()].map((group) =>
        editDrafts(
          request,
          { sheet, built, source: group[0].source?.node, settings: group.map(({ setting }) => setting) },
          group[0].source,
        ),
      );
    }),
  );
  return { ...inRule, drafts: inEmptyRule?.drafts.toSpliced(Number(inEmptyRule.leads), 0, ...inRule.drafts) ?? inRule.drafts };
}

function editDrafts(request: Request, use: Use, traced: Traced<Declaration> | undefined): Drafts {
  const { repo } = request;
  const { sheet, source } = use;
  const follows = followedVariable(request, use);
  if (follows) return { drafts: [], notes: [], follows };
  const isOwn = source !== undefined && repo.isEditable(source.block.file);
  const changed = changedSinceBuild(request, use);
  if (changed) return changed;
  const isParameter = !source || (isRepeated(source.block) && sheet.scopes.compile(source) === undefined);
  const direct = isOwn && traced ? useSiteDrafts(request, use, traced) : [];
  const passed = isParameter ? [...argumentDrafts(request, use), ...applyDrafts(request, use)] : [];
  const local = [...passed, ...(isParameter && passed.length > 0 ? [] : direct)];
  const definitions = definitionDrafts(request, use);
  const defined = [...definitions.drafts, ...storedDefinitionDrafts(request, use)];

  const drafts =
    defined.length > 0 ? [...local.filter(({ token }) => token), ...defined, ...local.filter(({ token }) => !token)] : local;
  return { drafts, notes: [...(local.length > 0 ? [] : [explainRefusal(request, use)]), ...definitions.notes] };
}

/** Of rules that a minifier merged, the element's own is edited first, and then all of them. */
function useSiteDrafts(request: Request, use: Use, traced: Traced<Declaration>): Draft[] {
  const { confidence } = use.sheet.locationOf(traced);
  const merged = use.sheet.mergedSources(use.built, use.settings[0].property);
  const sources = [...new Set([traced.node, ...merged.keys()])].filter(({ block }) => request.repo.isEditable(block.file));
  const parts = sources.map((source) => ({
    drafts: declarationDrafts(request, use, source, confidence, merged.get(source)),
    notes: [],
  }));
  return parts.length > 1 ? [...parts[0].drafts, ...combine(parts).drafts] : parts[0].drafts;
}

function declarationDrafts(
  request: Request,
  { sheet, built, settings }: Use,
  source: Declaration,
  confidence: Confidence,
  selectors?: string[],
): Draft[] {
  const writing = writingAt(request, source, sheet.scopes.around(source));
  const isInterpolated = source.property.includes('{');
  const property = isInterpolated ? built.property : source.property;
  const target = { declaration: source, property, built: property === built.property ? built.value : undefined };
  // A value that a script computes may differ from one element to the next.
  const written = slotWordsOf(writing, target)?.get(settings[0].property)?.text ?? source.value;
  if (source.bare === 'expression' || (source.block.syntax === 'template' && /\$\{.*(=>(?!.*\btheme\b)|[?&|])/s.test(written)))
    return [];
  const outputs = sheet.outputsOf(source, built);
  return rewrites(writing, target, settings).map(({ values, ...rewrite }) => {
    const effects = outputs.flatMap((output) =>
      output === built
        ? narrowed(sheet.effectsOf(built, values), selectors)
        : sheet.effectsOf(output, isInterpolated && output.property !== built.property ? moved(values, built, output) : values),
    );
    return { ...rewrite, confidence, effects };
  });
}

function narrowed(effects: Effect[], selectors: string[] | undefined): Effect[] {
  return selectors ? selectors.flatMap((selector) => effects.map((effect) => ({ ...effect, selector }))) : effects;
}

/** The same values under another of the properties that an interpolated name stands for. */
function moved(values: Map<string, string>, from: Declaration, to: Declaration): Map<string, string> {
  const [value] = values.values();
  return longhandsOf(from.property).length === values.size ? expand(to.property, value) : new Map<string, string>();
}

function insertionDrafts(request: Request, sheet: TracedSheet, rule: BuiltRule, settings: Setting[]): Drafts {
  const { repo, change } = request;
  const refused = settings.find(({ property }) => NEVER_INSERTED.test(property));
  if (refused) return declined(`${rule.selector} sets no ${refused.property}, and a fixed size or offset is never added.`);
  const traced = sheet.blockOf(rule, change.site.element);
  if (!traced || !repo.isEditable(traced.node.file))
    return declined(explainRefusal(request, { sheet, rule, block: traced?.node, settings }));
  // Sass lifts a nested @media out of its rule, so the block to write in is the one that holds the rule's declarations.
  const own = rule.declarations.flatMap((built) => {
    const source = sheet.sourceOf(built, longhandsOf(built.property)[0], change.site.element)?.node;
    return source && ancestryOf(source.block).includes(traced.node) ? [{ built, source }] : [];
  });
  const last = own.at(-1);
  const block = last?.source.block ?? traced.node;
  if (
    !last &&
    conditionsOf(rule.block).length >
      ancestryOf(block).filter(({ name }) => /^(media|supports|container|include)$/.test(name)).length
  ) {
    return declined(`The block that ${rule.selector} has under its condition was not found in ${block.file.path}.`);
  }
  const only = change.site.kind === 'rule' ? change.site.only : undefined;
  const present = settings.find(({ property }) => winnerOf(declarationsOf(block), property));
  if (present && !only)
    return declined(
      `${block.file.path} sets ${present.property} in ${rule.selector}, but the page's sheet does not. Build the styles again.`,
    );
  const writing = writingAt(
    request,
    { block, start: last?.source.end ?? block.bodyStart ?? block.start },
    sheet.scopes.around({ block }),
  );
  const { confidence } = sheet.locationOf(traced);
  if (only) {
    const drafts = ruleInsertions(writing, block, only, settings).map(({ values, ...rewrite }): Draft => ({
      ...rewrite,
      confidence,
      effects: narrowed(sheet.effectsOn(rule, values), [only]),
    }));
    return { drafts, notes: [] };
  }
  const rules = last ? sheet.outputsOf(last.source, last.built).map((built) => sheet.built.ruleOf(built)) : [rule];
  const selectors = last && sheet.mergedSources(last.built, longhandsOf(last.built.property)[0]).get(last.source);
  const drafts = insertions(writing, block, last?.source, settings).map(({ values, ...rewrite }): Draft => ({
    ...rewrite,
    confidence,
    effects: rules.flatMap((one) => narrowed(sheet.effectsOn(one, values), one === rule ? selectors : undefined)),
  }));
  return { drafts, notes: [] };
}
