import fs from 'node:fs';
import path from 'node:path';
import type { BrowserContextOptions } from '@playwright/test';
import { CONTEXT_DEFAULTS } from '../model/context-defaults.js';
import { DesignMatchError } from '../model/errors.js';
import { isLoopback } from './addresses.js';
import type { Settings } from './settings.js';
import type { Workspace } from './workspace.js';

/** The keys of `use` that change how a page looks or whether it loads. */
const PAGE_KEYS = [
  'viewport',
  'deviceScaleFactor',
  'isMobile',
  'hasTouch',
  'userAgent',
  'colorScheme',
  'reducedMotion',
  'locale',
  'timezoneId',
  'ignoreHTTPSErrors',
] as const;

/** Given on the command line. They win over the config's. */
export interface Credentials {
  storageState?: string;
  httpCredentials?: { username: string; password: string };
  headers?: Record<string, string>;
  profile?: string;
}

export interface ContextPlan {
  options: BrowserContextOptions;
  /** To be sent to `origins` alone. */
  headers: Record<string, string>;
  origins: string[];
}

/**
 * The context in which to open `url`. Playwright would send the config's headers and password to every site; here they go
 * only to the project's own, since an agent may be led to any address.
 */
export function planContext(url: string, workspace: Workspace, { use }: Settings, given: Credentials): ContextPlan {
  const configured: Record<string, unknown> = { ...use.contextOptions, ...use };
  const looks = Object.fromEntries(PAGE_KEYS.filter((key) => key in configured).map((key) => [key, configured[key]]));

  const own = use.baseURL && originOf(use.baseURL);
  const origin = workspace.confined ? (own ?? (isLoopback(url) ? originOf(url) : undefined)) : originOf(url);
  const isOwn = !!origin && (own ?? origin) === origin;
  const passwords = [given.httpCredentials ?? use.httpCredentials ?? []].flat() as HttpCredentials[];
  const httpCredentials = passwords
    .map((entry) => ({ ...entry, origin: entry.origin ?? (given.httpCredentials || isOwn ? origin : undefined) }))
    .filter((entry) => entry.origin);

  return {
    options: {
      ...CONTEXT_DEFAULTS,
      ...looks,
      storageState: given.storageState
        ? existingState(path.resolve(workspace.root, given.storageState))
        : typeof use.storageState === 'string'
          ? existingState(path.resolve(workspace.configDir, use.storageState))
          : use.storageState,
      httpCredentials: httpCredentials.length > 1 ? httpCredentials : httpCredentials[0],
      serviceWorkers: 'block',
      acceptDownloads: false,
    },
    headers: origin ? { ...(isOwn && use.extraHTTPHeaders), ...given.headers } : {},
    origins: origin ? [origin] : [],
  };
}

interface HttpCredentials {
  username: string;
  password: string;
  origin?: string;
}

function originOf(url: string): string | undefined {
  return /^https?:/i.test(url) && URL.canParse(url) ? new URL(url).origin : undefined;
}

function existingState(file: string): string {
  if (fs.existsSync(file)) return file;
  throw new DesignMatchError(`The storage state ${file} does not exist. Run the set-up project that signs in and writes it.`);
}
