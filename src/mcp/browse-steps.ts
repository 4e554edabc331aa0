import { stripVTControlCharacters } from 'node:util';
import type { Locator, Page } from '@playwright/test';
import { z } from 'zod';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';
import type { HealthIssue } from '../model/report.js';
import { describeIssue } from '../report/wording.js';
import { viewportSchema } from '../session/options.js';
import type { BrowsedPage } from './browsed-page.js';
import type { Picture } from './budget.js';
import { wholePicture } from './pictures.js';

const ISSUES_PER_STEP = 4;

/** Each kind of step, with the fields that it must have. */
const REQUIRED = {
  navigate: ['url'],
  click: ['selector'],
  fill: ['fields'],
  type: ['selector', 'text'],
  press: ['key'],
  resize: ['width', 'height'],
  screenshot: [],
  console: [],
  hasText: ['text'],
  visible: ['selector'],
  hidden: ['selector'],
  count: ['selector', 'count'],
  noConsoleErrors: [],
  noOverflow: [],
  accessible: [],
} as const;

type Kind = keyof typeof REQUIRED;

/** One flat object, which takes a third of the tokens that a union of the kinds would. */
export const stepSchema = z
  .strictObject({
    url: z.string().min(1),
    selector: z.string().min(1),
    fields: z.array(z.strictObject({ selector: z.string().min(1), value: z.string() })),
    text: z.string(),
    clear: z.boolean(),
    delay: z.int().min(0).max(1000),
    key: z.string().min(1),
    ...viewportSchema.shape,
    fullPage: z.boolean(),
    format: z.enum(['png', 'jpeg']),
    limit: z.int().min(1),
    errorsOnly: z.boolean(),
    count: z.int().min(0),
  })
  .partial()
  .extend({ do: z.enum(Object.keys(REQUIRED) as Kind[]) });

type Step = z.infer<typeof stepSchema>;
type StepOf<K extends Kind> = Step & Required<Pick<Step, (typeof REQUIRED)[K][number]>>;

interface Surroundings {
  browsed: BrowsedPage;
  profile?: string;
  timeout: number;
  /** The health issues that earlier steps of this call have mentioned. */
  mentioned: Set<string>;
}

export interface StepResult {
  lines?: string[];
  picture?: Picture;
  failed?: boolean;
  /** Later steps would act on a page that is not in the state they expect. */
  stops?: boolean;
}

const STEPS: { [K in Kind]: (step: StepOf<K>, around: Surroundings) => Promise<StepResult | void> | StepResult } = {
  async navigate({ url }, { browsed, profile, mentioned }) {
    const status = (await browsed.navigate(url, profile)) ?? 200;
    const issues = await healthOf(browsed.page, ['console', 'exception', 'request', 'overflow']);
    return { failed: status >= 400, lines: [...(status >= 400 ? [`HTTP ${status}`] : []), ...news(issues, mentioned)] };
  },
  click: ({ selector }, { browsed, timeout }) => browsed.page.locator(selector).click({ timeout }),
  async fill({ fields }, { browsed, timeout }) {
    for (const { selector, value } of fields) {
      const field = browsed.page.locator(selector);
      const isSelect =
        (await field.evaluate((element: { localName: string }) => element.localName, undefined, { timeout })) === 'select';
      await (isSelect ? field.selectOption(value, { timeout }) : field.fill(value, { timeout }));
    }
  },
  async type({ selector, text, clear, delay = 0 }, { browsed, timeout }) {
    const field = browsed.page.locator(selector);
    if (clear) await field.clear({ timeout });
    await field.pressSequentially(text, { delay, timeout: timeout + delay * text.length });
  },
  press: ({ key, selector }, { browsed: { page }, timeout }) =>
    selector ? page.locator(selector).press(key, { timeout }) : page.keyboard.press(key),
  resize: ({ width, height }, { browsed }) => browsed.resize({ width, height }),
  async screenshot({ selector, fullPage, format }, { browsed: { page }, timeout, mentioned }) {
    const png = await (selector ? page.locator(selector) : page).screenshot({
      timeout,
      scale: 'css',
      ...(!selector && { fullPage }),
    });
    const issues = await healthOf(page, ['console', 'exception', 'request', 'overflow', 'accessibility']);
    return { picture: await wholePicture('screenshot', png, { format }), lines: news(issues, mentioned) };
  },
  console({ limit = 30, errorsOnly }, { browsed }) {
    const lines = browsed.messages
      .filter(({ type }) => !errorsOnly || type === 'error')
      .map(({ type, text }) => `${type}: ${text}`);
    const earlier = lines.length > limit ? [`${lines.length - limit} earlier messages; raise limit`] : [];
    return { lines: lines.length ? [...earlier, ...lines.slice(-limit).map(redactUrls)] : ['no messages'] };
  },
  hasText: ({ text, selector = 'body' }, around) =>
    holds(
      shown(around, selector).getByText(text).filter({ visible: true }),
      'attached',
      around,
      `${selector} does not show "${text}"`,
    ),
  visible: ({ selector }, around) => holds(shown(around, selector), 'attached', around, `${selector} is not visible`),
  hidden: ({ selector }, around) => holds(shown(around, selector), 'detached', around, `${selector} is visible`),
  async count({ selector, count }, around) {
    const all = around.browsed.page.locator(selector);
    if (!(count && (await holds(all.nth(count - 1), 'attached', around, '')).failed))
      await holds(all.nth(count), 'detached', around, '');
    const found = await all.count();
    return verdict(found === count ? [] : [`${selector} matches ${found}, not ${count}`]);
  },
  noConsoleErrors: async (_, { browsed }) => verdict(await healthOf(browsed.page, ['console', 'exception'])),
  noOverflow: async (_, { browsed }) => verdict(await healthOf(browsed.page, ['overflow'])),
  accessible: async (_, { browsed }) => verdict(await healthOf(browsed.page, ['accessibility'])),
};

export function checkStep(step: Step, index: number): void {
  const missing = REQUIRED[step.do].filter((field) => step[field] === undefined);
  if (missing.length) throw new DesignMatchError(`Step ${index + 1}, ${step.do}, lacks ${missing.join(' and ')}.`);
}

export async function runStep(step: Step, around: Surroundings): Promise<StepResult> {
  const run = STEPS[step.do] as (step: Step, around: Surroundings) => Promise<StepResult | void>;
  try {
    return (await run(step, around)) ?? {};
  } catch (error) {
    return { failed: true, stops: true, lines: [redactUrls(stripVTControlCharacters(messageOf(error)))] };
  }
}

function shown({ browsed }: Surroundings, selector: string): Locator {
  return browsed.page.locator(selector).filter({ visible: true });
}

/** Waits for the state, since the page may still be reacting to the previous step. */
async function holds(
  locator: Locator,
  state: 'attached' | 'detached',
  { timeout }: Surroundings,
  fault: string,
): Promise<StepResult> {
  try {
    await locator.first().waitFor({ state, timeout });
    return {};
  } catch (error) {
    if ((error as Error).name === 'TimeoutError') return verdict([fault]);
    throw error;
  }
}

function news(issues: string[], mentioned: Set<string>): string[] {
  const fresh = issues.filter((issue) => !mentioned.has(issue));
  for (const issue of fresh) mentioned.add(issue);
  const rest = fresh.splice(ISSUES_PER_STEP);
  return rest.length ? [...fresh, `${rest.length} more health issues; the assertions list them`] : fresh;
}

function verdict(faults: string[]): StepResult {
  return { failed: faults.length > 0, lines: faults };
}

async function healthOf(page: Page, kinds: HealthIssue['kind'][]): Promise<string[]> {
  const { readHealth } = await import('../health/index.js');
  const issues = await readHealth(page, { accessibility: kinds.includes('accessibility') });
  return issues.filter(({ kind }) => kinds.includes(kind)).map(describeIssue);
}
