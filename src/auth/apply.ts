import type { BrowserContext, Page } from '@playwright/test';
import { z } from 'zod';
import { credentialsOf, type Credentials } from './credentials.js';
import { scopeHeaders, type Source } from './headers.js';
import { headersSchema, originsSchema, type Profile } from './profile.js';
import { parseWithoutValues, readStored, type Tokens } from './store.js';
import { currentTokens, isFresh, usesOAuth } from './tokens.js';

export interface AuthOptions {
  /** The name of a saved profile. */
  profile?: string;
  /** Sent to `origins` alone. They win over the profile's. */
  headers?: Record<string, string>;
  origins?: string[];
}

export interface AuthSession {
  /** A page whose very first request carries the headers, which `context.newPage()` cannot promise. */
  newPage(): Promise<Page>;
  /** Renews a token that is due, in cookies and storage too. Call it before each navigation of a long-lived context. */
  refresh(): Promise<void>;
}

/** Signs a context in with a profile, plain headers, or both. */
export async function applyAuth(context: BrowserContext, { profile, headers = {}, origins }: AuthOptions): Promise<AuthSession> {
  const sources: Source[] = [];
  if (profile !== undefined) sources.push(sourceOf((await readStored(profile)).profile, profile));
  if (Object.keys(headers).length) {
    const schema = z.object({ headers: headersSchema, origins: originsSchema });
    sources.push(sourceOf(parseWithoutValues(schema, { headers, origins }, 'option')));
  }

  const planted = new Map<Source, Credentials>();
  const refresh = async (): Promise<void> => {
    for (const source of sources) {
      const credentials = await source.current();
      if (planted.get(source) !== credentials) await plant(context, source.origins, credentials);
      planted.set(source, credentials);
    }
  };
  await refresh();

  const senders = [...planted].flatMap(([source, sent]) =>
    Object.keys({ ...sent.headers, ...sent.cookies }).length ? [source] : [],
  );
  const covered = new WeakMap<Page, Promise<void>>();
  const cover = async (page: Page): Promise<Page> => {
    if (senders.length && !covered.has(page)) covered.set(page, scopeHeaders(page, senders));
    await covered.get(page);
    return page;
  };
  // A popup may close before it is covered.
  context.on('page', (page) => void cover(page).catch(() => {}));
  await Promise.all(context.pages().map(cover));

  return { refresh, newPage: async () => cover(await context.newPage()) };
}

/** `current` gives the same object until the token is renewed, and requests that find it due share one renewal. */
function sourceOf(profile: Profile, name?: string): Source {
  const origins = profile.origins.map((url) => new URL(url).origin);
  if (!usesOAuth(profile) || name === undefined) {
    const credentials = credentialsOf(profile);
    return { origins, current: () => Promise.resolve(credentials) };
  }

  let held: { tokens: Tokens; credentials: Credentials } | undefined;
  let renewal: Promise<Credentials> | undefined;
  const current = async (): Promise<Credentials> => {
    if (held && isFresh(held.tokens)) return held.credentials;
    renewal ??= currentTokens(name, profile)
      .then((tokens) => (held = { tokens, credentials: credentialsOf(profile, tokens) }).credentials)
      .finally(() => (renewal = undefined));
    return renewal;
  };
  return { origins, current };
}

async function plant(context: BrowserContext, origins: string[], credentials: Credentials): Promise<void> {
  const { cookies, localStorage, sessionStorage } = credentials;
  const jar = origins.flatMap((url) => Object.entries(cookies).map(([name, value]) => ({ url, name, value })));
  if (jar.length) await context.addCookies(jar);
  if (!Object.keys({ ...localStorage, ...sessionStorage }).length) return;

  // Scripts run in the order added, so a renewed token overwrites its predecessor. Storage throws in a sandboxed frame.
  await context.addInitScript(`if (${JSON.stringify(origins)}.includes(location.origin)) try {
    for (const [area, items] of Object.entries(${JSON.stringify({ localStorage, sessionStorage })}))
      for (const [key, value] of Object.entries(items)) window[area].setItem(key, value);
  } catch {}`);
}
