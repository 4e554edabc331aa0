import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { isPrivateTransport } from './transport.js';

export interface LoginOptions {
  /** Shows the sign-in page to a person. */
  openUrl: (url: string) => unknown;
  /** How long they have. Defaults to five minutes. */
  timeoutMs?: number;
}

/** Listens on a loopback port, sends the person to sign in, and gives the query with which their browser comes back. */
export async function receiveRedirect(
  registered: string | undefined,
  state: string,
  { openUrl, timeoutMs = 300_000 }: LoginOptions,
  signInUrl: (redirectUri: string) => string,
): Promise<{ redirectUri: string; parameters: URLSearchParams }> {
  const url = new URL(registered ?? 'http://127.0.0.1:0/callback');
  if (url.protocol !== 'http:' || !isPrivateTransport(url)) {
    throw new DesignMatchError(
      `oauth.redirectUrl is "${url.href}". It must be on this machine, as http://127.0.0.1:8976/callback is.`,
    );
  }
  const server = http.createServer((request, response) => {
    const parameters = URL.parse(request.url ?? '', url.href)?.searchParams;
    // Any web page can call this port, so a request without our state must not end the wait.
    const isOurs = parameters?.get('state') === state;
    response.writeHead(isOurs ? 200 : 404, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
    response.end(isOurs ? 'design-match has the answer. You can close this tab.' : 'Not found', () => {
      if (isOurs) server.emit('answer', parameters);
    });
  });

  const stop = AbortSignal.timeout(timeoutMs);
  try {
    server.listen(Number(url.port || 80), url.hostname.endsWith('localhost') ? '127.0.0.1' : url.hostname.replace(/[[\]]/g, ''));
    await once(server, 'listening');
    url.port = String((server.address() as AddressInfo).port);
    // Servers compare the registered URL character by character.
    const redirectUri = registered ?? url.href;
    const answer = once(server, 'answer', { signal: stop }) as Promise<[URLSearchParams]>;
    const opened = Promise.resolve(signInUrl(redirectUri)).then(openUrl);
    const [parameters] = await Promise.race([answer, opened.then(() => answer)]);
    return { redirectUri, parameters };
  } catch (error) {
    const cause = stop.aborted ? `nobody signed in within ${timeoutMs / 1000} s` : messageOf(error);
    throw new DesignMatchError(`The sign-in did not finish: ${cause}. Log in again.`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
