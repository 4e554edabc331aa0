import type { Subject } from '../capture/subject.js';
import type { Finding, Look } from '../look/types.js';
import { labOf } from '../trial/lab.js';
import type { Repair } from '../trial/kept.js';
import { repair } from '../trial/repair.js';
import { fetchAsPage, Sheets } from '../trial/sheets.js';
import type { Workbench } from '../trial/workbench.js';
import type { Job } from './job.js';
import type { Observation } from './observe.js';
import { standing, type Verdict } from './verdict.js';

const DEFAULT_BUDGET_MS = 10_000;
/** Kept back from the test's own time, for tracing, images and the report. */
const RESERVE_MS = 2500;

export interface Diagnosis {
  bench?: Workbench;
  repair: Repair;
  /** What the fixes leave. */
  findings: Finding[];
}

/** Finds and tries patches within the time budget. The page is as it was when this returns. */
export async function diagnose(
  subject: Subject,
  observed: Observation,
  { findings, unrelated }: Verdict,
  job: Job,
  warn: (message: string) => void,
): Promise<Diagnosis> {
  const { options, context, repoRoot } = job;
  const { comparison, look: start } = observed;
  const untouched: Repair = { fixes: [], explanations: new Map(), final: start, outOfTime: false };
  if (options.diagnosis === false || !findings.length) return { repair: untouched, findings: unrelated ? [unrelated] : findings };

  const budgetMs = Math.min(options.diagnosis ?? DEFAULT_BUDGET_MS, (context.deadline ?? Infinity) - Date.now() - RESERVE_MS);
  const until = performance.now() + budgetMs;
  const { inPage, page } = subject;
  const fetchText = (url: string): Promise<string | undefined> => fetchAsPage(page, repoRoot, url);
  const sheets = new Sheets(page, inPage, fetchText, warn);
  const [{ openProject }, { editsOverlap }] = await Promise.all([
    import('../source/index.js'),
    import('../source/apply-edits.js'),
    sheets.begin(),
  ]);
  const designTokens = comparison.design.context.tokens ?? [];
  const project = openProject({
    repoRoot,
    platform: options.platform ?? 'auto',
    designTokens,
    fetchText,
    warn,
  });
  const aboveThreshold = (look: Look): Look => ({ ...look, findings: standing(look, options) });
  const bench: Workbench = {
    inPage,
    sheets,
    project,
    until,
    lab: labOf(inPage, observed.unhinted, until),
    overlap: editsOverlap,
    async confirm(look, finding): Promise<Look> {
      const confirmed = await comparison.confirmed(look, finding);
      return confirmed === look ? look : aboveThreshold(confirmed);
    },
    look: async () => aboveThreshold(await comparison.look(true)),
  };
  const largest = findings
    .filter((one) => one.type === 'glyphs')
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 3);
  const wanted = (finding: Finding, fixes: number): boolean => {
    // With a font missing, all text has the wrong size, and a patch would only make up for that.
    if (subject.facts.brokenFonts.length) return finding.type === 'colour' && finding.part !== 'ink';
    return !unrelated || fixes > 0 || largest.some((one) => one === finding);
  };
  const result = await repair(bench, { ...start, findings }, wanted);
  for (const fix of result.fixes) await inPage.call('lift', fix.key);
  // Patches that were tried in an old build would make up for mistakes that the sources no longer have.
  if (result.stale) {
    warn(`No patches are given. ${result.stale}`);
    return { bench, repair: untouched, findings };
  }
  if (result.outOfTime)
    warn(
      `The time for diagnosis (${Math.max(0, Math.round(budgetMs))} ms) ran out. Apply these patches and check again, or raise \`diagnosis\` and the test's timeout.`,
    );
  return { bench, repair: result, findings: unrelated && !result.fixes.length ? [unrelated] : result.final.findings };
}
