import type { InPage } from '../capture/in-page.js';
import { lineage } from '../look/lineage.js';
import type { Finding, Look } from '../look/types.js';
import { area, contains, shift, snap, union, whole, type Point, type Rect } from '../model/geometry.js';
import type { Knob } from '../model/live.js';
import type { DesignOptions } from '../model/options.js';
import type { Region } from '../model/report.js';
import type { ElementFacts } from '../model/styles.js';
import { identity, symptom } from '../trial/agenda.js';
import type { Explanation, Fix, Repair } from '../trial/kept.js';
import { changeAt, isStandIn, type Workbench } from '../trial/workbench.js';
import { groupByCause } from './causes.js';
import { NO_SOURCE, type Cause } from './regions.js';
import { claimSentence, findingSentence, subjectOf } from './sentences.js';

/** Only so many causes are traced; the rest could not be reported anyway. */
const MAX_TRACED = 60;

/** What there is to explain a failure with. Two images have only the looks. */
export interface Case {
  start: Look;
  repair: Repair;
  findings: Finding[];
  options: DesignOptions;
  inPage?: InPage;
  bench?: Workbench;
  breakpoints: string[];
}

/** One cause for each fix, and one for each group of the findings that the fixes leave. */
export async function explain(input: Case): Promise<Cause[]> {
  const { repair, findings } = input;
  const covered = (one: Finding): boolean => !!repair.explanations.get(symptom(repair.final, one))?.follows;
  const alike = groupByCause(
    repair.final,
    findings.filter((one) => !covered(one)),
  );
  // Groups that come down to one declaration have one cause.
  const declarationOf = (group: Finding[]): unknown => {
    const { claim, knob } = explanationOf(repair, group);
    return claim && knob ? `${knob.site} ${claim.label}` : group;
  };
  const groups = [...Map.groupBy(alike, declarationOf).values()].map((same) => same.flat());
  const causes: Cause[] = [];
  const reached: Set<number>[] = [];
  for (const fix of repair.fixes) {
    const reach = (await input.inPage?.call('reachOf', fix.candidate.knob.id, fix.draft.effects)) ?? { nodes: [], paths: [] };
    reached.push(new Set(reach.nodes));
    causes.push(await fixCause(input, fix, reach));
  }
  for (const [at, group] of groups.entries()) {
    // What a patch leaves of its own finding describes a page that the reader has not seen.
    const own = repair.fixes.findIndex(
      (fix, index) =>
        group.some((one) => one.type !== 'step' && identity(one) === identity(fix.aim)) &&
        group.every((one) => lineage(repair.final, one.node).some(({ id }) => id === fix.node || reached[index].has(id))),
    );
    if (own >= 0) causes[own].notes = [...new Set([...causes[own].notes, 'A smaller difference remains after this patch.'])];
    else causes.push(await findingCause(at < MAX_TRACED ? input : { ...input, inPage: undefined, bench: undefined }, group));
  }
  return causes;
}

function explanationOf({ explanations, final }: Repair, group: Finding[]): Explanation {
  return group.map((one) => explanations.get(symptom(final, one))).find((one) => one?.claim ?? one?.knob) ?? { notes: [] };
}

function areOneTag(look: Look, nodes: number[]): boolean {
  return new Set(nodes.map((id) => look.nodes.get(id)?.name.split(/[.:]/)[0])).size <= 1;
}

function pseudoOf(look: Look, node: number): string {
  return /::\w+$/.exec(look.nodes.get(node)?.name ?? '')?.[0] ?? '';
}

async function elementsOf({ start, inPage }: Case, nodes: number[]): Promise<Region['elements']> {
  const shown = nodes.flatMap((id) => start.nodes.get(id) ?? []).slice(0, 20);
  const selectors =
    (await inPage?.call(
      'selectors',
      shown.map((node) => node.id),
    )) ?? [];
  return selectors.map((selector, at) => ({ ...shown[at].rect, selector: selector + pseudoOf(start, shown[at].id) }));
}

async function sourceOf(
  { inPage, bench, options }: Case,
  node: number,
  knobs: Knob[],
  words?: string,
): Promise<{ facts?: ElementFacts; source: Region['source'] }> {
  if (!inPage) return { source: NO_SOURCE };
  const facts = await inPage.call('elementFacts', node);
  const detail = options.computedStyle ?? 'minimal';
  const rules: Region['source']['rules'] = [];
  for (const knob of bench ? knobs : []) {
    const found =
      bench && (await bench.project.locate((await changeAt(bench, knob)).site, knob.missing ? undefined : knob.properties[0]));
    const { selector, condition, properties, declared, computed } = knob;
    rules.push({
      selector,
      condition,
      property: properties[0],
      value: declared || computed,
      source: found ?? null,
      confidence: found?.confidence ?? 'low',
    });
  }
  const markup = await bench?.project.locateMarkup(facts, words);
  const { tag, id, classes, selector, text } = facts;
  const computedStyle = detail === 'none' ? undefined : await inPage.call('computedStyle', node, detail);
  const confidence = rules.find((rule) => rule.source)?.confidence ?? markup?.confidence ?? 'low';
  return {
    facts,
    source: { element: { tag, id, classes, selector, text: text || undefined, computedStyle, markup }, rules, confidence },
  };
}

async function fixCause(input: Case, fix: Fix, reach: { nodes: number[]; paths: number[] }): Promise<Cause> {
  const { start, repair, breakpoints } = input;
  const { candidate, draft, settings } = fix;
  const { knob } = candidate;
  const painted = (ids: number[]): number[] =>
    ids.filter((id) => area(start.nodes.get(id)?.visible ?? { width: 0, height: 0 }) > 0);
  const reached = new Set(reach.nodes);
  const isReached = (id: number): boolean => lineage(start, id).some((node) => reached.has(node.id));
  const moves = candidate.kind === 'spacing' || candidate.kind === 'size' || !fix.mended.length;
  // A variable is set on the root, so one of the elements that read it speaks for it.
  const owner = knob.properties[0].startsWith('--')
    ? (lineage(start, fix.node).find(({ id }) => reached.has(id))?.id ?? painted(reach.nodes)[0])
    : knob.node;
  // A patch may mend what it does not style, such as a picture through which a background shows.
  const styles = knob.asked === 'background-color' ? reached.has(fix.node) : isReached(fix.node);
  const lead = (moves || !styles) && start.nodes.has(owner) ? owner : fix.node;
  const pseudo = pseudoOf(start, lead);
  // A rule for a pseudo-element reaches the elements that have it.
  const styled = pseudo
    ? start.pair.snapshot.nodes.filter(({ parent, name }) => reached.has(parent) && name.endsWith(pseudo)).map(({ id }) => id)
    : reach.nodes;
  const nodes = painted([...new Set([lead, ...(moves ? styled : fix.mended.filter(isReached))])]);
  const boxOf = (look: Look): Rect =>
    union([...nodes.flatMap((id) => look.nodes.get(id)?.rect ?? []), look.nodes.get(lead)?.rect ?? whole(look.pair.page)]);
  const { facts, source } = await sourceOf(input, lead, [knob]);
  const from = settings.find((one) => one.property === knob.properties[0])?.from ?? candidate.from;
  const resolved = /^(#[\da-f]+|-?[\d.]+px)$/i.test(draft.value) && draft.value.startsWith('#') === candidate.to.startsWith('#');
  const single = { ...candidate, from, to: resolved ? draft.value : candidate.to };
  // Several sides of one declaration, each with a value of its own, are told as they are written.
  const mixed = new Set(settings.map((one) => one.to)).size > 1 && !!draft.current;
  const claim = mixed ? { ...candidate, label: draft.property, from: draft.current, to: draft.suggested } : single;
  const derived = [...repair.explanations.values()].some((one) => one.follows && one.follows === draft.defines);
  const notes = [
    ...fix.notes,
    ...(fix.inSet ? ['This value was tried together with others, and may help only with them.'] : []),
    ...(derived ? [`Values computed from ${draft.defines} follow from this edit once the styles are built again.`] : []),
    ...(breakpoints.length && !knob.condition && candidate.kind !== 'colour'
      ? [`The page has breakpoints and this rule has none; only the width of ${start.pair.page.width}px was checked.`]
      : []),
  ];
  const { effects, defines: _defines, leavesTheme: _leavesTheme, ...written } = draft;
  const tried = [
    ...new Set(
      effects.flatMap((one) =>
        (one.kind === 'utility' ? Object.entries(one.declarations) : [[one.property, one.value]]).map(
          ([name, value]) => `${name}: ${value}`,
        ),
      ),
    ),
  ];
  const selector = effects.flatMap((one) => (one.kind === 'rule' && one.selector) || []).at(0) ?? knob.selector;
  const verified = {
    tried: `${selector} { ${tried.slice(0, 4).join('; ')}${tried.length > 4 ? '; …' : ''} }`,
    before: Math.ceil(fix.before),
    after: Math.floor(fix.after),
  };
  const cause: Cause = {
    kind: candidate.kind,
    summary: claimSentence(
      subjectOf(facts, pseudo, nodes.length, areOneTag(start, nodes)),
      nodes.length,
      claim,
      fix.heightChange,
    ),
    rect: boxOf(start),
    designRect: shift(boxOf(repair.final), offsetAt(repair.final, lead)),
    patchedRect: boxOf(repair.final),
    offPx: Math.abs(parseFloat(single.to) - parseFloat(from)) * Number(from.endsWith('px')) || 0,
    elements: await elementsOf(input, nodes),
    notes: [],
    source,
  };
  if (isStandIn(fix)) return { ...cause, notes: [...fix.notes, 'The rest of the page was checked with this change made.'] };
  return {
    ...cause,
    patch: {
      ...written,
      verified,
      reach: { selector, elements: Math.max(1, reach.nodes.length), condition: knob.condition },
      notes,
    },
    paths: reach.paths,
  };
}

/** Where the design has a node, as its first landmarks say. */
function offsetAt(look: Look, node: number): Point {
  const first = (axis: 'x' | 'y'): number =>
    Math.round(look.chains[axis].find((mark) => lineage(look, mark.node).some((one) => one.id === node))?.offset ?? 0);
  return { x: first('x'), y: first('y') };
}

/** The properties that are worth tracing for a finding that got no patch. */
const TRACED: Partial<Record<Region['kind'], string[]>> = {
  colour: ['color', 'background-color'],
  spacing: ['margin-top', 'padding-top', 'margin-left', 'padding-left'],
  size: ['width', 'height', 'padding-bottom', 'padding-right'],
  typography: ['font-family', 'font-size', 'font-weight'],
  shape: ['border-top-left-radius', 'border-top-width'],
};

async function findingCause(input: Case, group: Finding[]): Promise<Cause> {
  const { start, repair, bench } = input;
  const { final } = repair;
  const [first] = group;
  const nodes = [...new Set(group.map((one) => one.node))];
  // The findings come from the patched page, in which their nodes may have moved.
  const unpatched = ({ rect, node }: Finding): Rect => {
    const [was, now] = [start.nodes.get(node)?.rect ?? rect, final.nodes.get(node)?.rect ?? rect];
    return snap(shift(rect, { x: was.x - now.x, y: was.y - now.y }));
  };
  const boxes = group.map((one) =>
    one.type === 'step' &&
    one.after.gauge.kind !== 'extent' &&
    one.before?.node !== one.node &&
    !contains(one.rect, one.after.rect)
      ? { ...one, rect: union([one.rect, one.after.rect]) }
      : one,
  );
  const rect = union(boxes.map(unpatched));
  const { claim, knob, notes } = explanationOf(repair, group);
  const kind = claim?.kind ?? findingSentence(final, first, '', nodes.length, rect).kind;
  const traced = knob
    ? [knob]
    : (
        (await bench?.lab.knobs(
          (first.type === 'shadow' ? ['box-shadow'] : (TRACED[kind] ?? [])).map((property) => [first.node, property]),
          false,
        )) ?? []
      ).filter((one) => one.properties.length === 1);
  const lead = claim && knob && first.type === 'step' && start.nodes.has(knob.node) ? knob.node : first.node;
  const { facts, source } = await sourceOf(input, lead, traced, first.type === 'glyphs' ? first.words : undefined);
  const subject = subjectOf(facts, pseudoOf(final, lead), nodes.length, areOneTag(final, nodes));
  const offset = first.type === 'step' ? { ...first.offset, [first.axis]: Math.round(first.after.offset) } : first.offset;
  return {
    kind,
    summary: claim
      ? claimSentence(subject, nodes.length, claim)
      : findingSentence(final, first, subject, nodes.length, rect).summary,
    rect,
    designRect: shift(union(boxes.map((one) => one.rect)), offset),
    patchedRect: repair.fixes.length ? union(boxes.map((one) => one.rect)) : undefined,
    offPx: first.type === 'step' ? Math.abs(first.step) : 0,
    leads: first.type === 'unrelated',
    elements: await elementsOf(input, nodes),
    notes,
    source,
  };
}
