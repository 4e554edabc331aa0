import type { CDPSession, Page } from '@playwright/test';

const sessions = new WeakMap<Page, Promise<CDPSession | undefined>>();

/** The page's DevTools session, in Chromium. It stays open, since closing it would undo the page's emulation. */
export function devtools(page: Page): Promise<CDPSession | undefined> {
  const chromium = page.context().browser()?.browserType().name() === 'chromium';
  const session = sessions.get(page) ?? (chromium ? page.context().newCDPSession(page) : Promise.resolve(undefined));
  sessions.set(page, session);
  return session;
}
