import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { pipeline, type Duplex } from 'node:stream';
import { Agent, buildConnector, fetch as undiciFetch } from 'undici';
import { connectChecked, RefusedAddressError } from './addresses.js';

const KEPT_REFUSALS = 20;

/** Keeps a browser and our own downloads off private addresses. Each connection is checked, so redirects and WebSockets are too. */
export interface HostedGuard {
  /** For `launch({ proxy })`. Without the bypass rule, Chromium would reach loopback and link-local addresses directly. */
  proxy: { server: string; bypass: string };
  /** For `launch({ args })`. */
  args: string[];
  fetch: typeof fetch;
  /** What the browser was refused since the last call. */
  takeRefusals(): string[];
  close(): Promise<void>;
}

/** WebRTC and QUIC use UDP, which would go around the proxy. */
const NO_UDP_ARGS = [
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
];

/** `allowed` lists the `host:port` pairs that may be reached although they are private. */
export async function startGuard(allowed: readonly string[]): Promise<HostedGuard> {
  const refusals = new Set<string>();
  const tunnels = new Set<Duplex>();
  const connect = async (url: string): Promise<Socket> => {
    try {
      return await connectChecked(new URL(url), allowed);
    } catch (error) {
      if (error instanceof RefusedAddressError && refusals.size < KEPT_REFUSALS) refusals.add(error.message);
      throw error;
    }
  };

  const server = http.createServer((request, response) => {
    connect(request.url ?? '')
      .then((socket) => forward(request, response, socket))
      .catch(() => response.destroy());
  });
  server.on('connect', (request, client: Duplex, head: Buffer) => {
    tunnels.add(client);
    client.on('error', () => client.destroy()).on('close', () => tunnels.delete(client));
    connect(`http://${request.url}`).then(
      (socket) => {
        client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
        socket.write(head);
        pipeline(client, socket, client, () => socket.destroy());
      },
      () => client.end('HTTP/1.1 403 Forbidden\r\n\r\n'),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const dispatcher = checkedAgent(allowed);
  const guardedFetch = (url: string | URL, init?: object): Promise<unknown> =>
    undiciFetch(url, { ...init, dispatcher }).catch((error: Error) => {
      throw error.cause instanceof RefusedAddressError ? error.cause : error;
    });
  return {
    proxy: { server: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, bypass: '<-loopback>' },
    args: NO_UDP_ARGS,
    fetch: guardedFetch as typeof fetch,
    takeRefusals: () => {
      const taken = [...refusals];
      refusals.clear();
      return taken;
    },
    close: async () => {
      server.close().closeAllConnections();
      for (const tunnel of tunnels) tunnel.destroy();
      await dispatcher.destroy();
    },
  };
}

function forward(request: http.IncomingMessage, response: http.ServerResponse, socket: Socket): void {
  const abandon = (): unknown => response.destroy();
  response.on('close', () => socket.destroy());
  socket.on('error', abandon);
  const headers = { ...request.headers };
  delete headers['proxy-connection'];
  const upstream = http.request(
    request.url ?? '',
    { method: request.method, headers, createConnection: () => socket },
    (answer) => {
      try {
        response.writeHead(answer.statusCode ?? 502, answer.rawHeaders);
        pipeline(answer, response, () => {});
      } catch {
        // Node parses status codes that it refuses to write.
        abandon();
      }
    },
  );
  request.pipe(upstream.on('error', abandon));
}

function checkedAgent(allowed: readonly string[]): Agent {
  const startTls = buildConnector({});
  return new Agent({
    connect: (options, done) => {
      connectChecked(new URL(`${options.protocol}//${options.host}`), allowed).then(
        (socket) => (options.protocol === 'https:' ? startTls({ ...options, httpSocket: socket }, done) : done(null, socket)),
        (error: Error) => done(error, null),
      );
    },
  });
}
