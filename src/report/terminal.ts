import path from 'node:path';
import { relativePath } from './record.js';
import type { Report } from './schema.js';
import { caveatsOf, headlineOf, plural } from './wording.js';

export const DEFAULT_FOLDER = 'design-report';

/** The last lines of a run: its result, and the commands to type next. */
export function closingSummary(report: Report, folder: string): string {
  const from = (name: string): string => shellWord(relativePath(process.cwd(), path.resolve(folder, name)) || '.');
  const conflicts = report.fixes.filter((fix) => fix.conflict).length;
  const ready = report.fixes.length - conflicts;
  return [
    [`${headlineOf(report)}.`, ...caveatsOf(report)].join(' '),
    conflicts && `  ${plural(conflicts, 'fix is', 'fixes are')} left out of fixes.patch; the report says why.`,
    ready && `  Apply ${plural(ready, 'tested fix', 'tested fixes')}: git apply ${from('fixes.patch')}`,
    `  Open the report: npx design-match show-report${from('.') === DEFAULT_FOLDER ? '' : ` ${from('.')}`}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function shellWord(word: string): string {
  if (/^[\w./:@][\w./:@-]*$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replace(/^-/, './-').replaceAll("'", "'\\''")}'`;
}
