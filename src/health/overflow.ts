import type { Page } from '@playwright/test';
import { connect } from '../capture/in-page.js';
import { messageOf } from '../model/errors.js';
import type { Sighting } from './sighting.js';

const IS_TOO_WIDE = '(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)(document.scrollingElement ?? {})';

/** What makes the page scroll sideways. Most pages do not, and cost one question. */
export async function readOverflow(page: Page): Promise<Sighting[]> {
  try {
    if (!(await page.evaluate<boolean>(IS_TOO_WIDE))) return [];
    const inPage = await connect(page.mainFrame());
    const messages = await inPage.call('sidewaysOverflow').finally(() => inPage.dispose());
    return messages.map((message) => ({ kind: 'overflow', message }));
  } catch (error) {
    return [{ kind: 'overflow', message: `The page's width could not be read: ${messageOf(error)}` }];
  }
}
