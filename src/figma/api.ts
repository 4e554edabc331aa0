import { setTimeout as delay } from 'node:timers/promises';
import { keepSecret, redactSecrets } from '../auth/secrets.js';
import { isPrivateTransport } from '../auth/transport.js';
import { DesignMatchError, messageOf } from '../model/errors.js';

export interface ConnectionOptions {
  fetch?: typeof fetch;
  /** The `Date.now()` by which everything must be over. */
  deadline?: number;
}

export type Connection = Required<ConnectionOptions>;

const MAX_DURATION_MS = 600_000;
/** A limit per minute lifts within this time; a monthly one is not worth waiting for. */
const MAX_WAIT_SECONDS = 60;
const MAX_ATTEMPTS = 3;
/** A 32-megapixel render, Figma's largest, stays below this even where it does not compress at all. */
const MAX_IMAGE_BYTES = 150 * 2 ** 20;

const ADVICE: Record<number, string> = {
  400: 'Check the link; for a large file, link to one page or frame.',
  401: 'Check that FIGMA_TOKEN has not expired.',
  403: 'Check that FIGMA_TOKEN has not expired, has the file_content:read scope, and belongs to someone who can open the file.',
  404: 'Check the link, and that the owner of FIGMA_TOKEN can open the file.',
  500: 'The frame may be too large to render: try a smaller scale, or fewer frames.',
};

export function connect(options: ConnectionOptions): Connection {
  return { fetch: options.fetch ?? fetch, deadline: Math.min(options.deadline ?? Infinity, Date.now() + MAX_DURATION_MS) };
}

/** One call to Figma's REST API, which is the only place that FIGMA_TOKEN goes to. */
export async function callApi<T>(path: string, query: Record<string, string>, connection: Connection): Promise<T> {
  const url = new URL(`${path}?${new URLSearchParams(query).toString()}`, apiOrigin());
  // fetch would carry a custom header along a redirect to any host.
  const init: RequestInit = { headers: { 'X-Figma-Token': token() }, redirect: 'manual' };
  return explained(`reach Figma's API`, async () => {
    for (let attempt = 1; ; attempt++) {
      const response = await connection.fetch(url, { ...init, signal: until(connection.deadline) });
      if (response.ok) return (await response.json()) as T;
      if (response.status !== 429) throw await refusal(response);
      await response.body?.cancel();
      const seconds = Number(response.headers.get('retry-after') ?? NaN);
      const worthWaiting = seconds <= MAX_WAIT_SECONDS && Date.now() + seconds * 1000 < connection.deadline;
      if (!worthWaiting || attempt === MAX_ATTEMPTS) throw rateLimit(response, seconds);
      await delay(seconds * 1000);
    }
  });
}

/** Downloads a finished render. Its URL is signed, so it needs no token. */
export function downloadRender(url: string, connection: Connection): Promise<Buffer> {
  return explained('download the render', async () => {
    const response = await connection.fetch(url, { signal: until(connection.deadline) });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      bytes += chunk.length;
      if (bytes > MAX_IMAGE_BYTES) throw new Error(`it is larger than ${MAX_IMAGE_BYTES / 2 ** 20} MB`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  });
}

function apiOrigin(): URL {
  const url = URL.parse(process.env.FIGMA_API_URL || 'https://api.figma.com');
  if (url && isPrivateTransport(url)) return url;
  throw new DesignMatchError('FIGMA_API_URL must be an https URL or a loopback address. Unset it to use api.figma.com.');
}

function token(): string {
  const value = process.env.FIGMA_TOKEN?.trim();
  if (value) return keepSecret(value);
  throw new DesignMatchError(
    'FIGMA_TOKEN is not set, and Figma has to be asked for this design. ' +
      "Create a personal access token with the file_content:read scope in Figma's settings, under Security.",
  );
}

function until(deadline: number): AbortSignal {
  return AbortSignal.timeout(Math.max(0, Math.ceil(deadline - Date.now())));
}

async function explained<T>(action: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DesignMatchError) throw error;
    const { name, cause } = error as Error;
    const next =
      name === 'TimeoutError' ? 'Export it beforehand with `design-match figma <link>`, or allow more time' : 'Try again';
    throw new DesignMatchError(redactSecrets(`Could not ${action}: ${messageOf(cause ?? error)}. ${next}.`));
  }
}

async function refusal(response: Response): Promise<DesignMatchError> {
  const body = (await response.json().catch(() => undefined)) as { err?: string; message?: string } | null | undefined;
  const reason = body?.err ?? body?.message ?? response.statusText;
  return new DesignMatchError(
    redactSecrets(`Figma answered ${response.status} (${reason}). ${ADVICE[response.status] ?? 'Try again later.'}`),
  );
}

function rateLimit({ headers }: Response, seconds: number): DesignMatchError {
  const plan = headers.get('x-figma-plan-tier');
  const wait = seconds >= 7200 ? `${Math.ceil(seconds / 3600)} hours` : `${seconds} s`;
  return new DesignMatchError(
    `Figma's rate limit is used up${plan ? ` (${plan} plan)` : ''}${Number.isNaN(seconds) ? '' : `; it lifts in ${wait}`}. ` +
      'Meanwhile, export the frame as a PNG from Figma into designs/. Commit exports, so that tests never need the API.',
  );
}
