import type { Candidate, Proposal } from '../fixes/types.js';
import type { Knob } from '../model/live.js';
import type { Level } from '../model/report.js';
import type { Setting } from '../model/styles.js';
import { changeAt, isStandIn, type Trial, type Workbench } from './workbench.js';

const MAX_CANDIDATES = 10;

export interface Drafted {
  /** Best first. */
  trials: Trial[];
  notes: string[];
  /** The variable whose patch already covers the finding. */
  follows?: string;
  /** Whether the page is older than its source here. */
  stale?: boolean;
}

let keys = 0;
export const nextKey = (): number => keys++;

/** A size or an offset may be corrected where the author wrote one, and never added: it would break at other widths. */
function wouldFixSize({ asked, missing, declared }: Knob): boolean {
  return (
    /^((min-|max-)?(width|height)|top|right|bottom|left|flex-basis)$/.test(asked) &&
    (missing || /auto|none|content|^100(%|[dsl]?v[hw])$/.test(declared))
  );
}

/** Whether a patch has added a rule after this one. The source would have that one win, and a trial this one. */
function precedes(knob: Knob, patched: Knob): boolean {
  return knob.kind === 'rule' && patched.site.startsWith(`${knob.site} `) && patched.asked === knob.asked;
}

/** How many custom properties a value reads. */
const uses = (value: string): number => value.split('var(').length - 1;

/**
 * Going on with a declaration that is patched already keeps the patches few, and a token that fits one is no accident. A literal
 * or a stock class in place of the project's token comes after the token's own definition.
 */
function wordingMerit({ candidate: { knob }, draft, replaces }: Trial, noise: number): number {
  const dropsToken = !draft.token && (/^(var\(|currentcolor)/.test(knob.declared) || uses(draft.suggested) < uses(draft.current));
  if (draft.leavesTheme && !dropsToken) return -0.25 - noise / 4;
  return dropsToken ? -5 : (Number(!!replaces) + Number(!!draft.token && !knob.missing)) * (0.25 + noise / 4);
}

/** Properties that can share one declaration, and so one patch. */
function familyOf({ site, properties: [property] }: Knob): string {
  return `${site} ${property.endsWith('radius') ? 'radius' : (/^(margin|padding|border)-|gap$/.exec(property)?.[0] ?? property)}`;
}

/** A second change to a declaration is written together with the first, from the value that the source still has. */
function settingsFor({ knob, from, to, slack }: Candidate, earlier: Setting[]): Setting[] {
  const added = knob.properties.map((property) => ({
    property,
    to,
    slack,
    from: earlier.find((one) => one.property === property)?.from ?? from,
  }));
  return [...earlier.filter((one) => !knob.properties.includes(one.property)), ...added];
}

/** Designs are drawn in whole pixels, and mostly in even ones, whatever unit the author writes them in. A lossy
 * image cannot show more than that, so a fraction would only be noise. */
export function roundFirst(candidate: Candidate, noise: number, level: Level): Candidate[] {
  const coarse = level === 'lossy';
  const value = parseFloat(candidate.to);
  if (!/^[\d.]+px$/.test(candidate.to) || candidate.label === 'corner radius') return [candidate];
  // With a root font size such as 15px, round rems are no whole pixels, and the author counted in rems.
  const rem = candidate.knob.declared.endsWith('rem') ? parseFloat(candidate.from) / parseFloat(candidate.knob.declared) : 0;
  if (!coarse && Math.round(rem) % 2 === 1) return [candidate];
  const onlyWhole = coarse && candidate.label !== 'letter-spacing';
  const reach = Math.max(
    candidate.slack,
    onlyWhole ? (candidate.label === 'font-size' ? 0.7 : 0.5) : Math.min(level === 'exact' ? 0.5 : 0.8, value * 0.012),
  );
  const whole = (candidate.label === 'font-size' ? [1] : [4, 2, 1])
    .map((step) => Math.round(value / step) * step)
    .find((one) => Math.abs(one - value) <= reach && one !== parseFloat(candidate.from));
  // That leaves room for a round number in the author's own unit.
  const room = level === 'exact' ? 0.01 : Math.max(coarse ? 0.15 : 0.01, Math.min(0.35, value * 0.015));
  // What a line height is off by adds up over the lines, and what a font size is off by along each.
  const addingUp = { 'line-height': candidate.slack, 'font-size': value * 0.002 }[candidate.label];
  const slack = coarse ? Math.min(room, addingUp ?? room) : room;
  // An export blurs sides that lie between pixels, and a fraction fits that blur. It is no slip of an author who wrote whole pixels.
  const countsPixels = level === 'export' && candidate.kind !== 'typography' && /^\d+px$/.test(candidate.knob.declared);
  const rounded = {
    ...candidate,
    to: `${whole}px`,
    doubt: candidate.doubt - noise * (countsPixels ? 6 : 1),
    slack,
  };
  if (onlyWhole)
    return whole === undefined ? [] : [rounded, { ...rounded, to: `${Math.round(value)}px`, doubt: candidate.doubt }];
  return whole && whole !== value ? [rounded, candidate] : [candidate];
}

/** Has each candidate written as source edits, and ranks those by what they do in the page, without a screenshot. */
export async function draftTrials(bench: Workbench, proposal: Proposal, kept: Trial[], level: Level): Promise<Drafted> {
  const { inPage, project } = bench;
  const result: Drafted = { trials: [], notes: [] };
  const merits = new Map<Trial, number>();
  const written = new Set(kept.map(({ draft }) => JSON.stringify(draft.edits)));
  let writable = 0;
  for (const candidate of proposal.candidates
    .slice(0, MAX_CANDIDATES * 4)
    .flatMap((one) => roundFirst(one, proposal.noise, level))) {
    const { knob } = candidate;
    if (wouldFixSize(knob) || (candidate.lesser && !writable) || kept.some((one) => precedes(knob, one.candidate.knob))) continue;
    if (knob.sweeping && level === 'lossy') continue;
    const replaces = kept.find((one) => !isStandIn(one) && familyOf(one.candidate.knob) === familyOf(knob));
    const others = kept.filter((one) => one !== replaces);
    const settings = settingsFor(candidate, replaces?.settings ?? []);
    const patchedVariables = others.flatMap((one) => one.draft.defines ?? []);
    const { drafts, notes, follows, stale } = await project.draft({
      ...(await changeAt(bench, knob)),
      settings,
      patchedVariables,
    });
    if (follows && !knob.missing) return { trials: [], notes: [], follows };
    if (stale) return { trials: [], notes, stale };
    // Where a declaration can be edited, it does not matter that the variable behind it cannot.
    if (!knob.missing && !result.notes.length && !(writable && knob.properties[0].startsWith('--'))) result.notes = notes;

    for (const [rank, draft] of drafts.entries()) {
      const text = JSON.stringify(draft.edits);
      if (written.has(text) || others.some((one) => one.draft.edits.some((a) => draft.edits.some((b) => bench.overlap(a, b)))))
        continue;
      written.add(text);
      const trial = { key: nextKey(), candidate, settings, draft, notes, replaces };
      await inPage.call('apply', trial.key, knob.id, draft.effects);
      const rating = await proposal.rate();
      await inPage.call('lift', trial.key);
      if (rating <= 0) continue;
      merits.set(trial, rating - candidate.doubt - (rank * proposal.noise) / 5 + wordingMerit(trial, proposal.noise));
      result.trials.push(trial);
    }
    if ((drafts.length && ++writable >= MAX_CANDIDATES && result.trials.length) || performance.now() > bench.until) break;
  }
  result.trials.sort((a, b) => (merits.get(b) ?? 0) - (merits.get(a) ?? 0));
  return result;
}
