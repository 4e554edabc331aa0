import { posix } from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import type { Edit } from '../model/report.js';
import { compareEdits, disagreements, reliedOn, type Proposal } from './conflicts.js';
import { contentId } from './id.js';
import type { CheckRecord } from './record.js';
import type { Conflict, Fix } from './schema.js';
import { holdsSecret } from './source-secrets.js';
import { excerptOf, gitDiff, hunksOf, splitLines, type Hunk } from './unified-diff.js';

/** A minified file is one line, which the diff of every fix would repeat twice. */
const MAX_DIFF_LENGTH = 20_000;
/** Three lines of context, and room for the diff to slide a change past repeated lines. */
const MARGIN_LINES = 20;

const SOURCE_CHANGED: Conflict = {
  reason: 'source-changed',
  message: 'The file changed during the run. Run the checks again.',
  checks: [],
};

const URL_SECRET: Conflict = {
  reason: 'url-secret',
  message: "A patch would have to quote a URL's query value or credential, from this line or the next. Make this edit by hand.",
  checks: [],
};

export interface RecordedCheck {
  id: string;
  failed: boolean;
  record: CheckRecord;
}

type Located = Proposal & { id: string; file: string; line: number; column: number };
/** Lines by path; undefined for a file of which the checks saw different versions. */
type Sources = Map<string, string[] | undefined>;

interface FileHunks {
  path: string;
  hunks: Hunk[];
}

/** Merges the patches of a run. `diff` holds every fix that has no conflict. */
export function mergeFixes(checks: RecordedCheck[]): { fixes: Fix[]; diff: string } {
  const failed = checks.filter((check) => check.failed);
  const passing = checks.flatMap(({ id, failed, record: { footprint } }) => (footprint && !failed ? [{ id, footprint }] : []));
  const proposals = proposalsOf(failed);
  const sources = sourcesOf(failed);
  const conflicts = new Map([...reliedOn(proposals, passing), ...disagreements(proposals)]);

  const fixes = proposals.map((proposal) => fixOf(proposal, sources, conflicts.get(proposal)));
  for (;;) {
    const accepted = proposals.filter((_, index) => !fixes[index].conflict).flatMap(({ edits }) => edits);
    const files = hunksByFile(accepted, sources) ?? [];
    // Among repeated lines, the diff of several edits can quote a line that none of their own diffs does.
    const exposed = files.find(quotesSecret);
    if (!exposed) return { fixes, diff: diffOf(files) };
    for (const [index, { edits }] of proposals.entries()) {
      if (edits.some(({ file }) => file === exposed.path)) fixes[index].conflict ??= URL_SECRET;
    }
  }
}

function proposalsOf(checks: RecordedCheck[]): Located[] {
  const proposals = new Map<string, Located>();
  for (const { id: check, record } of checks) {
    for (const [index, patch] of record.result.patches.entries()) {
      const edits = patch.edits.map((edit) => ({ ...edit, file: posix.join(record.gitPrefix, edit.file) })).sort(compareEdits);
      const id = contentId(JSON.stringify(edits.map((edit) => [edit.file, edit.line, edit.column, edit.oldText, edit.newText])));
      const place = { file: posix.join(record.gitPrefix, patch.file), line: patch.line, column: patch.column };
      const proposal = proposals.get(id) ?? { id, ...place, patch, edits, askedBy: [] };
      proposal.askedBy.push({ check, index, footprint: record.patchFootprints[index] });
      proposals.set(id, proposal);
    }
  }
  return [...proposals.values()].sort(compareEdits);
}

function sourcesOf(checks: RecordedCheck[]): Sources {
  const seen = checks.flatMap(({ record }) =>
    Object.entries(record.sources).map(([file, text]) => ({ path: posix.join(record.gitPrefix, file), text })),
  );
  const files = [...Map.groupBy(seen, ({ path }) => path)];
  return new Map(
    files.map(([path, [{ text }, ...rest]]) => [path, rest.every((other) => other.text === text) ? splitLines(text) : undefined]),
  );
}

function fixOf({ id, file: path, patch, edits, askedBy }: Located, sources: Sources, conflict: Conflict | undefined): Fix {
  const { file, line, column, property, current, suggested } = patch;
  const patches = askedBy.map(({ check, index }) => ({ check, index }));
  const fix = { id, path, file, line, column, property, current, suggested, patches };
  const files = hunksByFile(edits, sources, MARGIN_LINES);
  if (!files) return { ...fix, conflict: SOURCE_CHANGED, excerpt: [] };
  const excerpt = files.flatMap(({ hunks }) => excerptOf(hunks, patch));
  if (files.some(quotesSecret)) return { ...fix, conflict: conflict ?? URL_SECRET, excerpt };
  const diff = diffOf(files);
  return { ...fix, conflict, excerpt, diff: diff.length <= MAX_DIFF_LENGTH ? diff : undefined };
}

function quotesSecret({ hunks }: FileHunks): boolean {
  return hunks.some(({ lines }) => lines.some(holdsSecret));
}

/** Undefined where the edits do not fit the sources. */
function hunksByFile(edits: Edit[], sources: Sources, margin?: number): FileHunks[] | undefined {
  const files = [];
  for (const [path, own] of Map.groupBy(edits, (edit) => edit.file)) {
    const lines = sources.get(path);
    if (!lines) return undefined;
    try {
      files.push({ path, hunks: hunksOf(lines, own, margin) });
    } catch (error) {
      if (error instanceof DesignMatchError) return undefined;
      throw error;
    }
  }
  return files;
}

function diffOf(files: FileHunks[]): string {
  return files.map(({ path, hunks }) => gitDiff(path, hunks)).join('');
}
