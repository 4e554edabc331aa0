import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { messageOf } from '../model/errors.js';
import type { Sighting } from './sighting.js';

interface Violation {
  id: string;
  impact: string;
  help: string;
  count: number;
  first: string;
}

const TIMEOUT_MS = 15_000;

/** The serious and critical axe-core violations of the main frame, or one entry that says why the audit failed. */
export async function readViolations(page: Page): Promise<Sighting[]> {
  const source = await fs.readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  try {
    const violations = await Promise.race([
      page.evaluate<Violation[]>(auditScript(source)),
      delay(TIMEOUT_MS, undefined, { ref: false }),
    ]);
    if (!violations) throw new Error(`it took more than ${TIMEOUT_MS / 1000} s`);
    return ['critical', 'serious']
      .flatMap((level) => violations.filter(({ impact }) => impact === level))
      .map(({ id, impact, help, count, first }) => ({
        kind: 'accessibility',
        message: `${id} (${impact}): ${help}, at ${first}`,
        count,
      }));
  } catch (error) {
    return [{ kind: 'accessibility', message: `The accessibility audit did not finish: ${messageOf(error)}` }];
  }
}

/**
 * Evaluated, because a content security policy blocks script tags. The parameters hide the page's module loader from axe-core,
 * and let it yield without a timer, which a paused `page.clock` would never fire.
 */
function auditScript(axeSource: string): string {
  return `(async (define, module, setTimeout) => {
    const globals = new Set(Object.getOwnPropertyNames(window));
    const pagesOwn = window.axe;
    delete window.axe;
    ${axeSource}
    ;const auditor = window.axe;
    auditor.frameMessenger({ open() {}, post() {} });
    for (const name of Object.getOwnPropertyNames(window)) if (!globals.has(name)) delete window[name];
    if (globals.has('axe')) window.axe = pagesOwn;

    const { violations } = await auditor.run(document, { resultTypes: ['violations'], iframes: false, preload: false });
    return violations.map(({ id, impact, help, nodes }) =>
      ({ id, impact, help, count: nodes.length, first: nodes[0].target.flat().join(' ') }));
  })(undefined, undefined, (callback, ms) => (ms ? window.setTimeout(callback, ms) : void Promise.resolve().then(callback)))`;
}
