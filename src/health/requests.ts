import type { ConsoleMessage, Page, Request } from '@playwright/test';
import type { Sighting } from './sighting.js';

const LOAD_FAILURE = /^Failed to load resource: (?:the server responded with a status of (\d+)|(.*))/;
/** How the three browsers say that the page itself gave up on a request. */
const CANCELLED = /ERR_ABORTED|NS_BINDING_ABORTED|cancell?ed/i;

/** The resources that change a page's looks, the most far-reaching first. */
const VISIBLE_TYPES = {
  document: /\.html?$/i,
  stylesheet: /\.css$/i,
  font: /\.(woff2?|[ot]tf)$/i,
  script: /\.[cm]?[jt]sx?$/i,
  image: /\.(a?png|jpe?g|gif|webp|avif|svg)$/i,
};

/** Whether the message is Chromium's own echo of a failed request. */
export function isLoadFailure(message: ConsoleMessage): boolean {
  return LOAD_FAILURE.test(message.text());
}

/** The current document's requests that failed or got a 4xx or 5xx, those that change its looks first. */
export function failedRequests(page: Page, requests: Request[], consoleErrors: ConsoleMessage[]): Sighting[] {
  const start = requests.findLastIndex((request) => request.isNavigationRequest() && request.frame() === page.mainFrame());
  const current = requests.slice(Math.max(0, start));
  const failed = current.flatMap((request) => {
    const cause = causeOf(request);
    return cause ? [sighting(request.url(), request.resourceType(), cause)] : [];
  });

  // Playwright keeps only the last hundred requests, which a dev server's modules soon fill, and tells of a network failure
  // only where someone was listening. The console remembers both.
  const types = new Map(current.map((request) => [request.url(), request.resourceType()]));
  const known = new Set(failed.map(({ url }) => url));
  const echoes = consoleErrors.flatMap((message) => {
    const [, status, reason] = LOAD_FAILURE.exec(message.text()) ?? [];
    const { url } = message.location();
    const cause = status ? `HTTP ${status}` : reason;
    if (!cause || known.has(url) || !URL.canParse(url)) return [];
    const { pathname } = new URL(url);
    // The browser asks for this icon by itself.
    if (pathname === '/favicon.ico') return [];
    const type = types.get(url) ?? Object.entries(VISIBLE_TYPES).find(([, name]) => name.test(pathname))?.[0];
    return [sighting(url, type ?? 'other', cause)];
  });

  const order = Object.keys(VISIBLE_TYPES).reverse();
  const rank = ({ resourceType = '' }: Sighting): number => order.indexOf(resourceType);
  return [...echoes, ...failed].sort((a, b) => rank(b) - rank(a));
}

function causeOf(request: Request): string | undefined {
  const status = request.existingResponse()?.status() ?? 0;
  if (status >= 400) return `HTTP ${status}`;
  const reason = request.failure()?.errorText;
  return reason && !CANCELLED.test(reason) ? reason : undefined;
}

function sighting(url: string, resourceType: string, cause: string): Sighting {
  return { kind: 'request', message: `${cause} for ${resourceType} ${url}`, url, resourceType };
}
