import { stripVTControlCharacters } from 'node:util';
import type { Page } from '@playwright/test';
import { redactSecrets } from '../auth/secrets.js';
import { redactUrls } from '../model/redact.js';
import type { HealthIssue } from '../model/report.js';
import { oneLine } from '../model/text.js';
import { readOverflow } from './overflow.js';
import { failedRequests, isLoadFailure } from './requests.js';
import type { Sighting } from './sighting.js';

const MAX_PER_KIND = 10;
const MAX_MESSAGE_LENGTH = 300;

/** What has gone wrong in the page's current document, apart from its looks. */
export async function readHealth(page: Page, options: { accessibility: boolean }): Promise<HealthIssue[]> {
  const [messages, exceptions, requests, overflow] = await Promise.all([
    page.consoleMessages({ filter: 'since-navigation' }),
    page.pageErrors({ filter: 'since-navigation' }),
    page.requests(),
    readOverflow(page),
  ]);
  const errors = messages.filter((message) => message.type() === 'error');
  const faults = [
    failedRequests(page, requests, errors),
    exceptions.map((error): Sighting => ({ kind: 'exception', message: [error.name, error.message].filter(Boolean).join(': ') })),
    errors.filter((error) => !isLoadFailure(error)).map((error): Sighting => ({ kind: 'console', message: error.text() })),
    overflow,
  ].flatMap(summarise);
  return options.accessibility ? [...faults, ...(await readAccessibility(page))] : faults;
}

export async function readAccessibility(page: Page): Promise<HealthIssue[]> {
  return summarise(await (await import('./accessibility.js')).readViolations(page));
}

/** Sightings of one kind: safe to publish, counted rather than repeated, and with a last entry for any beyond the cap. */
function summarise(sightings: Sighting[]): HealthIssue[] {
  const byMessage = new Map<string, HealthIssue>();
  for (const { count = 1, ...sighting } of sightings) {
    const message = publishable(sighting.message);
    const issue = byMessage.get(message) ?? { ...sighting, message, count: 0 };
    if (sighting.url) issue.url = redactUrls(sighting.url);
    issue.count += count;
    byMessage.set(message, issue);
  }
  const issues = [...byMessage.values()];
  const beyond = issues.splice(MAX_PER_KIND);
  return beyond[0] ? [...issues, { kind: beyond[0].kind, message: `${beyond.length} more not listed`, count: 1 }] : issues;
}

function publishable(text: string): string {
  // Cut only after redaction, since half a secret is no longer recognised. The first cut bounds the work on a logged megabyte.
  return oneLine(redactSecrets(stripVTControlCharacters(text.slice(0, 20_000))), MAX_MESSAGE_LENGTH);
}
