import { z } from 'zod';
import { DesignMatchError } from '../../model/errors.js';
import type { RunEvent, TestOutcome } from '../../runs/events.js';
import { runPlaywright } from '../../runs/playwright.js';
import { specFilters } from '../../runs/specs.js';
import { findingsDraft, findingsOutput } from '../findings-reply.js';
import { defineTool, type Call } from '../tool.js';

/** Clients that extend their own time limit on progress would give up during one long test. */
const HEARTBEAT_MS = 10_000;

export const runSpecs = defineTool({
  name: 'run_specs',
  description:
    'Runs Playwright specs. Returns each difference from the design with source edits that were tested in the page, and what is fixed or new since the last run. Edit positions are 1-based in the unedited file, so apply them last to first, then run again.',
  input: {
    specs: z.array(z.string().min(1)).min(1).describe('Files, file:line or folders; "." is all'),
    grep: z.string().optional(),
    project: z.string().optional(),
    timeoutSeconds: z.number().min(1).max(86_400).default(300),
  },
  output: { ...findingsOutput, passed: z.int(), failed: z.int(), fixed: z.int().optional(), new: z.int().optional() },
  async run({ specs, grep, project, timeoutSeconds }, call) {
    const { bridge } = call;
    const { workspace } = bridge;
    const configFile = workspace.requireConfig();
    const limit = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const signal = AbortSignal.any([call.signal, limit]);
    const tooLong = `The run was stopped after ${timeoutSeconds} s. Run fewer specs, or raise timeoutSeconds.`;
    // An unreadable earlier report only means that there is nothing to compare with.
    await Promise.allSettled([bridge.readNewReport()]);

    const { onEvent, stop } = trackProgress(call);
    const chosenProject = project ?? bridge.session.options.project;
    const flags = [grep && `--grep=${grep}`, chosenProject && `--project=${chosenProject}`].filter(
      (flag): flag is string => !!flag,
    );
    const env = { DESIGN_MATCH_REPORT_DIR: workspace.reportDir };
    const { outcomes, errors } = await specFilters(workspace.root, configFile, specs, signal)
      .then((filters) => runPlaywright({ configFile, args: [...flags, ...filters], withReport: true, env, signal, onEvent }))
      .catch((error: Error) => Promise.reject(limit.aborted ? new DesignMatchError(tooLong) : error))
      .finally(stop);

    const findings = outcomes.length ? await bridge.readNewReport() : undefined;
    if (!findings) {
      if (limit.aborted) throw new DesignMatchError(tooLong);
      const reason = errors[0]?.replace(/^Error: /, '') ?? 'Playwright wrote no report.';
      throw new DesignMatchError(/^No tests found/.test(reason) ? 'No test matches these specs, grep and project.' : reason);
    }
    const count = (...wanted: TestOutcome[]): number => outcomes.filter((outcome) => wanted.includes(outcome)).length;
    const [passed, failed, skipped] = [count('expected', 'flaky'), count('unexpected'), count('skipped')];
    if (limit.aborted) findings.problems.unshift(tooLong);

    const draft = findingsDraft(findings);
    const fresh = findings.checks.reduce((sum, { newRegions }) => sum + (newRegions?.size ?? 0), 0);
    const changes = findings.fixed && { fixed: findings.fixed.length, new: fresh };
    const tests = `Tests: ${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ''}.`;
    return {
      ...draft,
      head: `${draft.head} ${tests}${changes ? ` Since the last run: ${changes.fixed} fixed, ${changes.new} new.` : ''}`,
      data: { ...draft.data, passed, failed, ...changes },
    };
  },
});

function trackProgress({ progress }: Call): { onEvent: (event: RunEvent) => void; stop: () => void } {
  let total: number | undefined;
  let [done, beats] = [0, 0];
  // Progress must rise with every notice, so a heartbeat adds a fraction that never reaches the next test.
  const heartbeat = setInterval(() => progress(done + 1 - 1 / (++beats + 1), total, 'Running'), HEARTBEAT_MS);
  return {
    onEvent(event) {
      if (event.type === 'begin') total = event.listing.tests.length;
      if (event.type === 'test') progress(++done, total, event.title);
    },
    stop: () => clearInterval(heartbeat),
  };
}
