import { describeResult } from '../../engine/index.js';
import { DesignMatchError } from '../../model/errors.js';
import type { Size } from '../../model/geometry.js';
import { parseInput } from '../../model/options.js';
import type { Outcome } from '../../model/outcome.js';
import { redactUrls } from '../../model/redact.js';
import type { CheckResult } from '../../model/report.js';
import { closingSummary, writeOutcomes } from '../../report/index.js';
import { describeIssue, describeMove } from '../../report/wording.js';
import { listDesigns } from '../../routes/index.js';
import { checkRoute } from '../../session/check-folder.js';
import { checkPage, type PageCheck } from '../../session/check-page.js';
import { plainOptionsSchema, viewportSchema } from '../../session/options.js';
import type { Session } from '../../session/session.js';
import { Workspace } from '../../session/workspace.js';
import { matcherOptions, type JsonFlag, type LoginFlags, type ProjectFlags, type ThresholdFlags } from '../flags.js';
import { conclude, print, progress } from '../output.js';
import { sessionOptions, withSession } from '../with-session.js';

interface Flags extends JsonFlag, ProjectFlags, LoginFlags, ThresholdFlags {
  against?: string;
  label?: string;
  selector?: string;
  mask?: string[];
  waitForSelector?: string;
  viewport?: string;
  dark?: boolean;
  timeout?: number;
  repoRoot?: string;
  report?: string;
}

interface Titled {
  test: { title: string };
  outcome: Outcome;
}

export async function check(url: string | undefined, design: string | undefined, flags: Flags): Promise<void> {
  const { against, label, selector, mask, waitForSelector, timeout, repoRoot } = flags;
  if (url === '' || design === '')
    throw new DesignMatchError('An argument is empty. Give a URL and a design, or leave them out.');
  if (!url && (against || label)) throw new DesignMatchError('--against and --label need a URL to check. Give one first.');
  const options = parseInput(plainOptionsSchema, matcherOptions(flags, { mask, waitForSelector, timeout, repoRoot }), 'option');
  const context = {
    ...(flags.viewport && { viewport: parseViewport(flags.viewport) }),
    ...(flags.dark && { colorScheme: 'dark' as const }),
  };
  const workspace = new Workspace({ config: flags.config, confined: false });

  await withSession(workspace, { ...sessionOptions(flags), onProgress: progress }, async (session, signal) => {
    const shared = { selector, context, options, signal };
    if (!url) return report(await checkFolder(session, shared), workspace, flags);

    const title = redactUrls(url);
    progress(`Checking ${title}`);
    const checked = await checkPage(session, { ...shared, page: url, design, against, label });
    signal.throwIfAborted();
    const titled = checked.outcomes.map((outcome) => ({ test: { title }, outcome }));
    if (titled.length) return report(titled, workspace, flags, checked.label);
    const stored = `No design was given, so the page is stored as the first capture of "${checked.label}". Run this again after an edit.`;
    const { health = [] } = checked;
    print(flags, { status: 'stored', label: checked.label, health }, [stored, ...health.map(describeIssue)].join('\n'));
  });
}

async function checkFolder(session: Session, shared: Omit<PageCheck, 'page'>): Promise<Titled[]> {
  const designs = listDesigns(session.workspace.designsDir);
  const urls = await Promise.all(designs.map(({ route }) => session.resolveUrl(route)));
  const work = async (): Promise<Titled[]> => {
    const checks: Titled[] = [];
    for (const [index, design] of designs.entries()) {
      progress(`[${index + 1}/${designs.length}] ${design.name}: ${redactUrls(urls[index])}`);
      for (const outcome of await checkRoute(session, { ...design, route: urls[index] }, shared)) {
        // The images of a large folder's matches would fill the memory.
        if (outcome.result.status === 'match') delete outcome.images;
        checks.push({ test: { title: design.name }, outcome });
      }
      shared.signal?.throwIfAborted();
    }
    return checks;
  };
  return session.served(urls, work, shared.signal);
}

async function report(checks: Titled[], workspace: Workspace, flags: Flags, label?: string): Promise<void> {
  const folder = flags.report ? workspace.path(flags.report) : workspace.reportDir;
  const written = await writeOutcomes(folder, checks, workspace.configDir);
  const results = checks.map(({ outcome }) => outcome.result);
  const status = conclude(results.map((result) => result.status));
  const text = [...results.map((result) => describeCheck(result, !!(label ?? flags.against))), closingSummary(written, folder)]
    .map((part) => part.trim())
    .filter(Boolean);
  print(flags, { status, label, report: folder, checks: written.checks }, text.join('\n\n'));
}

function describeCheck(result: CheckResult, withMoves: boolean): string {
  const moves = result.regions.flatMap((region) => (withMoves && region.moved ? `${region.id}. ${describeMove(region)}` : []));
  const section = (title: string, lines: string[]): string[] => (lines.length ? [[title, ...lines].join('\n  ')] : []);
  const verdict = result.status === 'error' ? `Error in ${result.design}: ${result.error}` : describeResult(result);
  return [verdict, ...section('Positions:', moves), ...section('Page health:', result.health.map(describeIssue))].join('\n\n');
}

function parseViewport(text: string): Size {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text)?.map(Number) ?? [];
  if (width === undefined) throw new DesignMatchError(`Invalid --viewport "${text}". Write width and height as in 390x844.`);
  return parseInput(viewportSchema, { width, height }, '--viewport');
}
