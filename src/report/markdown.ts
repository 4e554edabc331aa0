import { FIRST_BYTES } from './folder.js';
import type { Check, Fix, Report } from './schema.js';
import { oneLine } from '../model/text.js';
import { caveatsOf, changeOf, checkLabel, headlineOf, placeOf, plural, testTitle, verdictOf } from './wording.js';

/** GitHub refuses a comment of more than 65,536 characters. Each of the three lists gets this many bytes. */
const LIST_BUDGET = 18_000;
const REGIONS_PER_CHECK = 5;

/** The run as a pull-request comment. */
export function renderSummary(report: Report): string {
  const { checks, fixes, errors, failedTests } = report;
  const ready = fixes.filter((fix) => !fix.conflict).length;
  const others = [
    ...errors.map((error) => `- ${quoted(error)}`),
    ...failedTests.map(({ test, error }) => `- ${quoted(testTitle(test))}: ${quoted(error)}`),
  ];
  const blocks = [
    `## ${headlineOf(report)}`,
    caveatsOf(report).join(' '),
    ready
      ? `Download the design report and run \`git apply\` on its \`fixes.patch\` for ${plural(ready, 'tested fix', 'tested fixes')}.`
      : '',
    list('Failed checks', checks.filter((check) => check.failed).map(checkItem)),
    list('Fixes', fixes.map(fixItem)),
    list('Other failures', others),
  ];
  return `${FIRST_BYTES['summary.md']}${blocks.filter(Boolean).join('\n\n')}\n`;
}

function checkItem(check: Check): string {
  const details = check.error ? [check.error] : check.regions.slice(0, REGIONS_PER_CHECK).map((region) => region.summary);
  const head = `- ${quoted(checkLabel(check))} against ${quoted(check.design)}: ${verdictOf(check)}`;
  const hidden = check.regions.length - REGIONS_PER_CHECK;
  const items = [...details.map(quoted), ...(hidden > 0 ? [`and ${hidden} more`] : [])];
  return [head, ...items.map((item) => `  - ${item}`)].join('\n');
}

function fixItem(fix: Fix): string {
  const head = `- ${quoted(placeOf({ ...fix, file: fix.path }))} ${quoted(changeOf(fix))} (${plural(fix.patches.length, 'check')})`;
  return fix.conflict ? `${head}\n  - **Left out.** ${quoted(fix.conflict.message)}` : head;
}

function list(title: string, items: string[]): string {
  let bytes = 0;
  const shown = items.filter((item) => (bytes += Buffer.byteLength(item) + 1) <= LIST_BUDGET);
  const hidden = items.length - shown.length;
  return items.length
    ? [`### ${title}\n`, ...shown, ...(hidden ? [`- and ${hidden} more, in \`index.html\``] : [])].join('\n')
    : '';
}

/** A code span is the one place where GitHub makes nothing of HTML, links, mentions or issue numbers. */
function quoted(text: string): string {
  const line = oneLine(text, 300);
  const fence = '`'.repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return `${fence}${fence.length > 1 || !line ? ` ${line} ` : line}${fence}`;
}
