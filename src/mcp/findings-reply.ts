import { z } from 'zod';
import { schemas, type Edit, type HealthIssue, type Patch, type Region } from '../model/report.js';
import { oneLine } from '../model/text.js';
import { changeOf, describeBox, describeIssue, describeMove, placeOf, plural } from '../report/wording.js';
import { joinParts, quoted, type Draft, type Part } from './budget.js';
import { glance } from './crops.js';
import type { Check, Findings } from './findings.js';

export const findingsOutput = {
  status: z.enum(['match', 'diff', 'error']),
  regions: z.int().optional(),
  edits: z.array(schemas.edit).optional(),
};

export interface View {
  /** How many parts to skip. */
  offset?: number;
  /** Lists every health issue and warning, in place of the regions. */
  health?: boolean;
  withPassing?: boolean;
  /** The call that gives the health notes which are only counted. */
  moreHealth?: string;
}

/**
 * Findings in the fewest words that let an agent act. A region with a tested fix needs only its edits in the structured
 * content; one without has its summary there too, for clients that show a model nothing else.
 */
export function findingsDraft(findings: Findings, { offset = 0, health, withPassing, moreHealth }: View = {}): Draft {
  const { checks, problems, fixed = [], direct } = findings;
  const failing = checks.filter(({ failed }) => failed);
  const regions = failing.flatMap((check) => check.result.regions.map((region) => ({ check, region })));
  const edited = new Set<string>();
  const listed = health || withPassing || direct ? checks : failing;
  const parts = [
    ...problems.map((problem) => quoted(problem, 500)),
    ...listed.flatMap((check) => [
      ...(direct && checks.length === 1
        ? []
        : [{ text: `Check ${check.number}, ${oneLine(check.name, 200)}: ${check.result.status}` }]),
      ...(health ? healthParts(check) : checkParts(check, edited, moreHealth)),
    ]),
    ...(fixed.length ? [{ text: `> Fixed: ${oneLine(fixed.map((text) => oneLine(text, 60)).join('; '), 200)}` }] : []),
  ];
  const crops = regions
    .sort((a, b) => b.region.score - a.region.score)
    .flatMap(({ check, region }) => glance(check, region, checks.length > 1));

  const hasError = problems.length > 0 || failing.some(({ result }) => result.status === 'error');
  const status = hasError ? 'error' : failing.length ? 'diff' : 'match';
  return {
    head: headline(status, checks, failing),
    data: { status, ...(regions.length && { regions: regions.length }) },
    parts: parts.slice(offset),
    pictures: health || offset ? [] : crops,
    moreParts: (shown) => `read_report offset=${offset + shown}`,
    morePictures: 'get_region',
  };
}

function headline(status: string, checks: Check[], failing: Check[]): string {
  const regions = failing.reduce((sum, { result }) => sum + result.regions.length + result.omittedRegions, 0);
  const patched = failing.reduce((sum, { result }) => sum + new Set(result.patches.map(({ regionId }) => regionId)).size, 0);
  const facts = [
    !checks.length && 'no design was checked',
    checks.length > 1 && `${failing.length} of ${checks.length} checks failed`,
    regions && plural(regions, 'region'),
    patched && `${patched} with a tested fix`,
  ].filter(Boolean);
  const isComplete = patched > 0 && failing.every(isFixedByEdits);
  return `${status}${facts.length ? `: ${facts.join(', ')}` : ''}.${isComplete ? ' The edits make it match.' : ''}`;
}

function isFixedByEdits({ result, conflicts }: Check): boolean {
  return result.fixedByPatches && !conflicts.size && result.patches.every(({ edits }) => edits.length > 0);
}

function checkParts(check: Check, edited: Set<string>, moreHealth: string | undefined): Part[] {
  const { result } = check;
  const regions = check.failed ? result.regions : [];
  return [
    ...(result.error ? [quoted(result.error, 600)] : []),
    ...(check.failed && result.status === 'match' ? [{ text: 'It matches, but the spec expects a difference.' }] : []),
    ...regions.map((region) => regionPart(check, region, edited)),
    ...(result.omittedRegions ? [{ text: `${result.omittedRegions} lesser regions will show once these are fixed.` }] : []),
    ...briefHealth(result.health, result.trace.warnings, regions.length > 0, moreHealth),
  ];
}

function regionPart(check: Check, region: Region, edited: Set<string>): Part {
  const title = `${region.id}. ${check.newRegions?.has(region) ? '(new) ' : ''}${region.summary}`;
  const patches = patchParts(check, region, edited);
  if (patches.length) return joinParts([{ text: quoted(title).text }, ...patches]);
  const { element, rules } = region.source;
  const place = rules.find(({ source }) => source)?.source ?? element?.markup;
  const facts = [
    describeMove(region) ?? `at ${describeBox(region)}`,
    place && `${check.fromRoot(place.file)}:${place.line}`,
    region.notes[0],
  ];
  return quoted(`${oneLine(title, 200)} (${facts.filter(Boolean).join('; ')})`, 400);
}

/** A region's edits. `edited` holds those that the reply has given already. */
export function patchParts(check: Check, region: Region, edited: Set<string>): Part[] {
  return check.result.patches.flatMap((patch, index) => {
    if (patch.regionId !== region.id) return [];
    const conflict = check.conflicts.get(index);
    if (conflict) return quoted(`No edit for ${patch.property}: ${conflict}`);
    if (patch.edits.length) return editsPart(check, patch, edited);
    const place = placeOf({ ...patch, file: check.fromRoot(patch.file) });
    return quoted(`Edit by hand, since the text holds a URL's query value or credential: ${place} ${changeOf(patch)}`, 600);
  });
}

function editsPart(check: Check, patch: Patch, edited: Set<string>): Part {
  const edits = patch.edits
    .map(({ file, line, column, oldText, newText }) => ({ file: check.fromRoot(file), line, column, oldText, newText }))
    .filter((edit) => !edited.has(describeEdit(edit)));
  for (const edit of edits) edited.add(describeEdit(edit));
  return edits.length ? { text: edits.map(describeEdit).join('\n'), data: { edits } } : { text: 'Fixed by an edit above.' };
}

function describeEdit({ file, line, column, oldText, newText }: Edit): string {
  return `${file}:${line}:${column} ${JSON.stringify(oldText)} → ${JSON.stringify(newText)}`;
}

/** Beside regions, only the faults that may explain them are spelt out. */
export function briefHealth(
  issues: HealthIssue[],
  warnings: string[],
  besideRegions: boolean,
  moreHealth = 'read_report health=true',
): Part[] {
  const told = besideRegions ? issues.filter(({ kind }) => kind !== 'accessibility').slice(0, 2) : issues.slice(0, 5);
  const lines = [...warnings.slice(0, 1).map((warning) => `warning: ${warning}`), ...told.map(describeIssue)];
  const rest = issues.length + warnings.length - lines.length;
  const more = `${plural(rest, 'more health note')}: ${moreHealth}.`;
  return [...lines.map((line) => quoted(line, 140)), ...(rest ? [{ text: more }] : [])];
}

function healthParts({ result }: Check): Part[] {
  const lines = [...result.trace.warnings.map((warning) => `warning: ${warning}`), ...result.health.map(describeIssue)];
  return lines.length ? lines.map((line) => quoted(line, 500)) : [{ text: 'No health issues or warnings.' }];
}
