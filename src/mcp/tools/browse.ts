import { z } from 'zod';
import { redactUrls } from '../../model/redact.js';
import { oneLine } from '../../model/text.js';
import { checkStep, runStep, stepSchema, type StepResult } from '../browse-steps.js';
import { joinParts, quoted } from '../budget.js';
import { defineTool } from '../tool.js';

export const browse = defineTool({
  name: 'browse',
  description:
    'Runs steps on one persistent page, which check_url can then check. Steps: navigate(url), click(selector), fill(fields), type(selector, text, clear?, delay?), press(key, selector?), resize(width, height), screenshot(selector?, fullPage?, format?), console(limit?, errorsOnly?). Assertions, which cost less than a screenshot: hasText(text, selector?), visible(selector), hidden(selector), count(selector, count), noConsoleErrors, noOverflow, accessible. A failed action ends the list.',
  input: {
    steps: z.array(stepSchema).min(1).max(200),
    profile: z.string().min(1).optional(),
    timeout: z.int().min(1).max(120_000).default(5000).describe('Per step, in ms'),
  },
  output: { ok: z.boolean(), stepsRun: z.int(), failedSteps: z.int() },
  defaultTokens: 2000,
  async run({ steps, profile, timeout }, { bridge: { session, browsed, audit }, signal, progress }) {
    // Nothing is done until the whole list is known to be sound.
    steps.forEach(checkStep);
    for (const step of steps) if (step.do === 'navigate') step.url = await session.resolveUrl(step.url ?? '');
    const needsPage = (steps.find((step) => step.do !== 'resize')?.do ?? 'navigate') !== 'navigate';
    const urls = [
      ...(needsPage ? [browsed.page.url()] : []),
      ...steps.flatMap((step) => (step.do === 'navigate' && step.url) || []),
    ];

    await audit?.leaveBrowsedPage();
    const mentioned = new Set<string>();
    const results: StepResult[] = [];
    const work = async (): Promise<string> => {
      for (const step of steps) {
        signal.throwIfAborted();
        results.push(await runStep(step, { browsed, profile, timeout, mentioned }));
        progress(results.length, steps.length, step.do);
        if (results.at(-1)?.stops) break;
      }
      return browsed.isOpen ? browsed.page.title().catch(() => '') : '';
    };
    const title = await session.served(urls, () => browsed.cancellable(signal, work), signal);

    const failedSteps = results.filter(({ failed }) => failed).length;
    const told = results.map(({ failed, lines = [] }, index) => ({
      failed,
      parts: lines.map((line) => quoted(`${index + 1} ${steps[index].do}${failed ? ' failed' : ''}: ${line}`, 400)),
    }));
    const place = browsed.isOpen
      ? [quoted(`url: ${redactUrls(browsed.page.url())}`), quoted(`title: ${oneLine(title, 120)}`)]
      : [];
    return {
      head: `${failedSteps ? `${failedSteps} failed` : 'ok'}; ran ${results.length} of ${steps.length} steps.`,
      data: { ok: !failedSteps, stepsRun: results.length, failedSteps },
      parts: [joinParts(place), ...told.sort((a, b) => Number(!!b.failed) - Number(!!a.failed)).flatMap(({ parts }) => parts)],
      pictures: results.flatMap(({ picture }) => picture ?? []),
      isError: results.some(({ stops }) => stops),
    };
  },
});
