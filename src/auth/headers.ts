import type { Page } from '@playwright/test';
import { DesignMatchError, messageOf } from '../model/errors.js';
import type { Credentials } from './credentials.js';

/** Credentials, and the origins that may have them. */
export interface Source {
  origins: string[];
  current(): Promise<Credentials>;
}

/**
 * Sets the headers of each request that the page sends to the sources' hosts. Playwright's own overrides ride along a redirect
 * to any host; the protocol's apply to one hop, and each hop is paused anew.
 */
export async function scopeHeaders(page: Page, sources: Source[]): Promise<void> {
  const session = await page
    .context()
    .newCDPSession(page)
    .catch((error: unknown) => {
      throw new DesignMatchError(`Credentials can be kept to their origins only in Chromium: ${messageOf(error)}`);
    });

  session.on('Fetch.requestPaused', ({ requestId, request }) => {
    headersFor(new URL(request.url).origin, request.headers, sources)
      .then((all) => Object.entries(all).map(([name, value]) => ({ name, value })))
      .then((headers) => session.send('Fetch.continueRequest', { requestId, headers }))
      // Failing is the only way left to answer; where even that fails, the request or its page is gone.
      .catch(() => session.send('Fetch.failRequest', { requestId, errorReason: 'AccessDenied' }))
      .catch(() => {});
  });
  const hosts = sources.flatMap(({ origins }) => origins.map((origin) => new URL(origin).hostname));
  await session.send('Fetch.enable', { patterns: hosts.map((host) => ({ urlPattern: `http*://${host}*` })) });
}

async function headersFor(origin: string, own: Record<string, string>, sources: Source[]): Promise<Record<string, string>> {
  // Unless it is overridden, the browser writes the Cookie header itself.
  const { cookie = '', ...headers } = Object.fromEntries(Object.entries(own).map(([name, value]) => [name.toLowerCase(), value]));
  for (const source of sources) {
    const credentials = await source.current();
    if (source.origins.includes(origin)) {
      Object.assign(headers, credentials.headers);
      continue;
    }
    // Cookies know nothing of ports, so another server on the same host would get the profile's.
    const pairs = cookie.split('; ');
    const others = pairs.filter((pair) => !Object.hasOwn(credentials.cookies, pair.split('=')[0] ?? ''));
    if (others.length < pairs.length) headers.cookie = others.join('; ');
  }
  return headers;
}
