import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { isListening, isLoopback } from './addresses.js';
import type { Settings } from './settings.js';

const nextLock = z.object({ port: z.int().min(1).max(65535) });

/**
 * The running server that shows this project's sources: DESIGN_MATCH_URL, else the first that answers of the config's local
 * `baseURL` and `webServer`, Next.js's lock file, and the ports in DESIGN_MATCH_PORTS or else `guesses`.
 */
export async function findDevServer(
  folder: string,
  readSettings: () => Promise<Settings>,
  guesses: number[],
  env: NodeJS.ProcessEnv = process.env,
): Promise<string | undefined> {
  if (env.DESIGN_MATCH_URL) return firstListening([env.DESIGN_MATCH_URL]);
  const { use, webServerUrl } = await readSettings();
  // A remote baseURL does not show a local edit, and a webServer's path is usually a health check.
  const configured = [use.baseURL, webServerUrl && new URL(webServerUrl).origin].filter(
    (url): url is string => !!url && URL.canParse(url) && isLoopback(url),
  );
  const ports = env.DESIGN_MATCH_PORTS?.split(',').map(Number).filter(Boolean) ?? guesses;
  return (await firstListening([...configured, ...nextPort(folder).map(localUrl)])) ?? firstListening(ports.map(localUrl));
}

function localUrl(port: number): string {
  return `http://localhost:${port}`;
}

function nextPort(folder: string): number[] {
  try {
    return [nextLock.parse(JSON.parse(fs.readFileSync(path.join(folder, '.next/dev/lock'), 'utf8'))).port];
  } catch {
    // There is no such file, or it is the empty one that Next.js 16.0 writes.
    return [];
  }
}

async function firstListening(urls: string[]): Promise<string | undefined> {
  const valid = urls.filter((url) => URL.canParse(url));
  return valid[(await Promise.all(valid.map(isListening))).indexOf(true)];
}
