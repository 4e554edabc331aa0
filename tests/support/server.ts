import fs from 'node:fs/promises';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';

/** Bodies or handlers by path, without the leading slash. It is read on each request, so a test may change it. */
export type Routes = Record<string, string | Buffer | http.RequestListener>;

export interface Server {
  /** The origin, with no trailing slash. */
  url: string;
  /** The path and query of each request so far. */
  requests: string[];
  close(): Promise<void>;
}

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.map': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
};

/** Serves a folder or an object of files on a free loopback port. A path that ends in a slash means its index.html. */
export async function serve(source: string | Routes): Promise<Server> {
  const requests: string[] = [];
  const find = async (name: string) =>
    typeof source === 'string' ? fs.readFile(path.join(source, path.join('/', name))).catch(() => undefined) : source[name];

  const server = http.createServer(async (request, response) => {
    requests.push(request.url ?? '/');
    const name = decodeURIComponent(new URL(request.url ?? '/', 'http://127.0.0.1').pathname)
      .replace(/\/$/, '/index.html')
      .slice(1);
    const found = await find(name);
    if (typeof found === 'function') return found(request, response);
    response.writeHead(found === undefined ? 404 : 200, {
      'content-type': TYPES[path.extname(name) || '.html'] ?? 'application/octet-stream',
      'cache-control': 'no-store',
    });
    response.end(found ?? 'Not found');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
