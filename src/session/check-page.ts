import fs from 'node:fs/promises';
import type { BrowserContextOptions, Page } from '@playwright/test';
import { explainFailure } from '../engine/failures.js';
import { captureReference, checkDesign } from '../engine/index.js';
import { readHealth } from '../health/index.js';
import { DesignMatchError, messageOf } from '../model/errors.js';
import type { DesignOptions } from '../model/options.js';
import type { Outcome } from '../model/outcome.js';
import { redactUrls } from '../model/redact.js';
import type { HealthIssue } from '../model/report.js';
import { capturesOf, defaultLabel, storeCapture } from './captures.js';
import { engineContext, engineOptions, type PlainOptions } from './options.js';
import type { Session, Tab } from './session.js';

export interface PageCheck {
  /** A URL or a route to open afresh, or a page that is open already. */
  page: string | Page;
  /** At most one of these three. With none, the page is compared with the previous capture of its default label. */
  design?: string;
  against?: string;
  label?: string;
  selector?: string;
  context?: BrowserContextOptions;
  profile?: string;
  options?: PlainOptions;
  signal?: AbortSignal;
  /** Does only what the matcher would: a match gets no metrics or images, and an audit that no option asked for is left to the caller. */
  quick?: boolean;
}

/** A checked page, with its tab where the check opened it. That is the caller's to close. */
export interface LeftOpen {
  page: Page;
  tab?: Tab;
}

export interface Checked {
  /** Empty for a label's first capture. */
  outcomes: Outcome[];
  /** Where the page was stored for the next check. */
  label?: string;
  /** Of a first capture. An outcome has its own. */
  health?: HealthIssue[];
  /** The page whose accessibility audit a quick check has left to the caller. */
  unaudited?: LeftOpen;
}

/** Compares a page with a design, another page or its previous capture. */
export async function checkPage(session: Session, check: PageCheck): Promise<Checked> {
  if (
    [check.design ?? check.options?.viewports?.find((one) => one.design), check.against, check.label].filter(Boolean).length > 1
  ) {
    throw new DesignMatchError('Give only one of a design, a second URL to compare against, and a label.');
  }
  const design = check.design && session.workspace.design(check.design);
  session.warmUp();
  const url = typeof check.page === 'string' ? await session.resolveUrl(check.page) : check.page.url();
  const against = check.against && (await session.resolveUrl(check.against));
  const defaults = await engineOptions(session, check.options ?? {});

  const tabs: Tab[] = [];
  const closeTabs = (): Promise<unknown> => Promise.allSettled(tabs.map((tab) => tab.close()));
  const open = async (target: string): Promise<Page> => {
    const tab = await session.newTab(target, check.context, check.profile);
    tabs.push(tab);
    check.signal?.throwIfAborted();
    const status = (await tab.goto(target))?.status() ?? 200;
    if (status < 400) return tab.page;
    const advice = status === 401 || status === 403 ? 'Sign in with a storage state or a profile.' : 'Check the route.';
    throw new DesignMatchError(`${redactUrls(target)} answered with HTTP ${status}. ${advice}`);
  };

  const compare = async (page: Page, options: DesignOptions): Promise<Checked> => {
    if (!design && !against && !check.options?.viewports) return checkLabel(session, page, url, check, options);
    const other = against ? await open(against) : undefined;
    const reference = other ? targetIn(other, check) : design;
    const context = { ...(await engineContext(session, !check.quick)), name: against && redactUrls(against) };
    return { outcomes: await checkDesign(targetIn(page, check), reference, options, context) };
  };

  const work = async (): Promise<Checked> => {
    try {
      const page = typeof check.page === 'string' ? await open(url) : check.page;
      await checkSelectors(page, [check.selector, defaults.waitForSelector, ...(check.options?.mask ?? [])]);
      const mask = check.options?.mask?.map((selector) => page.locator(selector));
      const accessibility = defaults.accessibility ?? (check.quick ? undefined : true);
      const checked = await compare(page, { ...defaults, mask, accessibility });
      if (!check.quick) return checked;

      const results = checked.outcomes.map(({ result }) => result);
      // The engine has read the health of a page that differs.
      const match = results.find(({ status }) => status === 'match');
      if (match) match.health = await readHealth(page, { accessibility: !!accessibility });
      if (accessibility !== undefined || results.every(({ error }) => error)) return checked;
      return { ...checked, unaudited: { page, tab: page === check.page ? undefined : tabs.shift() } };
    } finally {
      await closeTabs();
    }
  };

  const cancel = (): void => void closeTabs();
  check.signal?.addEventListener('abort', cancel);
  try {
    return await session.served(against ? [url, against] : [url], work, check.signal);
  } finally {
    check.signal?.removeEventListener('abort', cancel);
  }
}

async function checkLabel(session: Session, page: Page, url: string, check: PageCheck, given: DesignOptions): Promise<Checked> {
  const viewport = page.viewportSize() ?? { width: 0, height: 0 };
  const label = check.label ?? defaultLabel(url, [viewport, check.selector, check.context?.colorScheme, given.fullPage]);
  const [previous] = capturesOf(session.workspace, label);
  if (previous && (previous.viewport.width !== viewport.width || previous.viewport.height !== viewport.height)) {
    const sizes = [previous.viewport, viewport].map(({ width, height }) => `${width}×${height}`);
    throw new DesignMatchError(`"${label}" was captured at ${sizes[0]}, not ${sizes[1]}. Use another label, or forget this one.`);
  }
  const target = targetIn(page, check);
  const context = { ...(await engineContext(session, !check.quick)), name: `the previous capture of ${label}` };
  // A patch would undo the very edit that is being looked at, so none is sought unless the caller asks.
  const options = { ...given, viewports: undefined, designContext: { scale: 1 }, diagnosis: check.options?.diagnosis ?? false };

  const outcomes = previous ? await checkDesign(target, await fs.readFile(previous.file), options, context) : [];
  if (outcomes.some(({ result }) => result.status === 'error')) return { outcomes };
  const png = await captureReference(target, options, context).catch(async (error) => {
    throw new DesignMatchError(await explainFailure(error));
  });
  await storeCapture(session.workspace, label, png, viewport);
  if (previous) return { outcomes, label };
  // A first capture has no result that an audit could be added to later.
  return { outcomes, label, health: await readHealth(page, { accessibility: given.accessibility ?? true }) };
}

/** Playwright parses a selector only when it is used, and deep in a check its error would pass for a fault of ours. */
async function checkSelectors(page: Page, selectors: (string | undefined)[]): Promise<void> {
  for (const selector of selectors.filter((one) => one !== undefined)) {
    try {
      await page.locator(selector).count();
    } catch (error) {
      throw new DesignMatchError(`Cannot use the selector "${selector}": ${messageOf(error).split('\n')[0]}`);
    }
  }
}

function targetIn(page: Page, { selector }: PageCheck): Page | ReturnType<Page['locator']> {
  return selector ? page.locator(selector) : page;
}
