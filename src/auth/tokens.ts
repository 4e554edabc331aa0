import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { DesignMatchError } from '../model/errors.js';
import { withLock } from './lock.js';
import { GrantRefused, runGrant, signIn } from './oauth.js';
import type { OAuthSettings, Profile } from './profile.js';
import type { LoginOptions } from './redirect.js';
import { keepSecret, resolveValues } from './secrets.js';
import { profileFile, readStored, summarise, writeStored, type ProfileSummary, type Stored, type Tokens } from './store.js';

/** A token is renewed this long before its end, so that it outlasts the page load that it is fetched for. */
const MARGIN_SECONDS = 30;
/** For servers that do not say. */
const ASSUMED_LIFETIME_SECONDS = 3600;
const LOCK_WAIT_MS = 60_000;

export function isFresh({ response, obtainedAt }: Tokens): boolean {
  const lifetime = response.expires_in ?? ASSUMED_LIFETIME_SECONDS;
  return Date.now() < obtainedAt + (lifetime - Math.min(MARGIN_SECONDS, lifetime / 2)) * 1000;
}

/** The OAuth profile's stored tokens, renewed where they are due. One process at a time, as a refresh token may work only once. */
export function currentTokens(name: string, inUse: Profile): Promise<Tokens> {
  return withLock(profileFile(name), Date.now() + LOCK_WAIT_MS, async () => {
    const stored = await readStored(name);
    // The new profile's tokens must not go to the old one's origins.
    if (!isDeepStrictEqual(stored.profile, inUse)) {
      throw new DesignMatchError(`The profile "${name}" was replaced while in use. Open the page in a new session.`);
    }
    const settings = settingsOf(name, stored);
    const tokens = stored.tokens?.settings === fingerprint(settings) ? stored.tokens : undefined;
    const current = tokens && isFresh(tokens) ? tokens : await keep(name, stored, await renew(name, settings, tokens));
    keepSecret(current.response.access_token);
    return current;
  });
}

/** Runs the profile's grant now. Only the authorization code grant calls `openUrl`. */
export async function login(name: string, options: LoginOptions): Promise<ProfileSummary> {
  const stored = await readStored(name);
  const settings = settingsOf(name, stored);
  const tokens =
    settings.grant === 'authorization_code'
      ? await keep(name, stored, await signIn(settings, options))
      : await withLock(profileFile(name), Date.now() + LOCK_WAIT_MS, async () => {
          const latest = (await readStored(name)).tokens;
          return keep(name, stored, await renew(name, settings, latest?.settings === fingerprint(settings) ? latest : undefined));
        });
  return summarise(name, { ...stored, tokens });
}

async function renew(name: string, settings: OAuthSettings, old: Tokens | undefined): Promise<Tokens['response']> {
  const { grant } = settings;
  const refreshToken = old?.response.refresh_token ?? (grant === 'refresh_token' ? settings.refreshToken : undefined);
  if (refreshToken) {
    try {
      // A server that does not rotate refresh tokens sends none back.
      return { refresh_token: refreshToken, ...(await runGrant(settings, keepSecret(refreshToken))) };
    } catch (error) {
      if (!(error instanceof GrantRefused) || grant === 'refresh_token') throw error;
    }
  }
  if (grant !== 'authorization_code') return runGrant(settings);
  throw new DesignMatchError(
    `The profile "${name}" is not signed in, or its session has ended. Run \`design-match auth login ${name}\`.`,
  );
}

async function keep(name: string, { profile }: Stored, response: Tokens['response']): Promise<Tokens> {
  // The profile may have been replaced or removed while the server, or a person, took their time.
  const latest = await readStored(name);
  const tokens = { response, obtainedAt: Date.now(), settings: fingerprint(settingsOf(name, { ...latest, profile })) };
  await writeStored(name, { ...latest, tokens });
  return tokens;
}

function settingsOf(name: string, { profile }: Stored): OAuthSettings {
  if (!profile.oauth)
    throw new DesignMatchError(`The profile "${name}" has no "oauth" settings, so it needs no login. Use it as it is.`);
  const settings = resolveValues(profile.oauth);
  for (const secret of [settings.clientSecret, settings.password]) if (secret) keepSecret(secret);
  return settings;
}

/** Of who signs in and where. Passwords stay out, so that the stored hash is no help in guessing one. */
function fingerprint({ issuer, tokenUrl, clientId, username, scope, audience, refreshToken }: OAuthSettings): string {
  return createHash('sha256')
    .update(JSON.stringify([issuer, tokenUrl, clientId, username, scope, audience, refreshToken]))
    .digest('hex');
}
