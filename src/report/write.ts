import { DesignMatchError } from '../model/errors.js';
import { SCHEMA_VERSION } from '../model/report.js';
import { mergeFixes } from './fixes.js';
import { FIRST_BYTES, ReportFolder } from './folder.js';
import { renderHtml } from './html.js';
import { contentId } from './id.js';
import { storeImages, type ImageSource } from './images.js';
import { renderSummary } from './markdown.js';
import type { CheckRecord, Images } from './record.js';
import { redacted } from './redact.js';
import { GENERATOR, type Check, type Report } from './schema.js';

/** As many as Node has threads for files and sharp. Each holds one image at a time. */
const CHECKS_AT_ONCE = 4;

export interface Entry extends Pick<Check, 'test' | 'failed' | 'flaky'> {
  record: CheckRecord;
  images: Images<ImageSource>;
}

export type RunFacts = Pick<Report, 'startedAt' | 'partial' | 'shard' | 'missingShards' | 'errors' | 'failedTests'>;

/** Writes the whole report folder, with the checks in the given order. */
export async function writeReport(root: string, entries: Entry[], run: RunFacts): Promise<Report> {
  try {
    const folder = await ReportFolder.claim(root);
    const identified = withIds(entries);
    const checks: Check[] = [];
    const queue = identified.entries();
    const work = async (): Promise<void> => {
      for (const [index, entry] of queue) checks[index] = await storeCheck(folder, entry);
    };
    await Promise.all(Array.from({ length: CHECKS_AT_ONCE }, work));

    const { fixes, diff } = mergeFixes(identified);
    const report: Report = { generator: GENERATOR, schemaVersion: SCHEMA_VERSION, ...redacted({ ...run, checks, fixes }) };
    await folder.finish({
      'fixes.patch': diff && FIRST_BYTES['fixes.patch'] + diff,
      'summary.md': renderSummary(report),
      'index.html': renderHtml(report),
      'report.json': `${JSON.stringify(report, null, 2)}\n`,
    });
    return report;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const message = `Cannot write the design report to ${root} (${error.message}). Set outputFolder to a folder that can be written.`;
    throw new DesignMatchError(message, { cause: error });
  }
}

/** Ids leave out line numbers, so that a link to a check survives edits to its spec. */
function withIds(entries: Entry[]): (Entry & { id: string })[] {
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    const { project, file, describes, title } = entry.test;
    const key = JSON.stringify([project, file, describes, title]);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { ...entry, id: contentId(`${key}${counts.get(key)}`) };
  });
}

async function storeCheck(
  folder: ReportFolder,
  { id, test, failed, flaky, record, images }: Entry & { id: string },
): Promise<Check> {
  const { result, negated, repoRoot } = record;
  const { artifacts, warnings } = await storeImages(folder, images, result);
  const trace = { ...result.trace, warnings: [...result.trace.warnings, ...warnings] };
  return { id, test, failed, negated, flaky, repoRoot, ...result, trace, artifacts };
}
