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

type OAuthProfile = Profile & { oauth: OAuthSettings };

export function usesOAuth(profile: Profile): profile is OAuthProfile {
  return profile.oauth !== undefined;
}

export function isFresh({ response, obtainedAt }: Tokens): boolean {
  const lifetime = response.expires_in ?? ASSUMED_LIFETIME_SECONDS;
  return Date.now() < obtainedAt + (lifetime - Math.min(MARGIN_SECONDS, lifetime / 2)) * 1000;
}

/** The OAuth profile's stored tokens, renewed where they are due. One process at a time, as a refresh token may work only once. */
export function currentTokens(name: string, profile: OAuthProfile, isUsable = isFresh): Promise<Tokens> {
  return withLock(profileFile(name), Date.now() + LOCK_WAIT_MS, async () => {
    const stored = await readUnchanged(name, profile);
    const settings = resolved(profile.oauth);
    const tokens = stored.tokens?.settings === fingerprint(settings) ? stored.tokens : undefined;
    const current = tokens && isUsable(tokens) ? tokens : await keep(name, profile, await renew(name, settings, tokens));
    keepSecret(current.response.access_token);
    return current;
  });
}

/** Runs the profile's grant now, if it has one. Only the authorization code grant calls `openUrl`. */
export async function login(name: string, options: LoginOptions): Promise<ProfileSummary> {
  const stored = await readStored(name);
  const { profile } = stored;
  if (!usesOAuth(profile)) return summarise(name, stored);
  const tokens =
    profile.oauth.grant === 'authorization_code'
      ? await keep(name, profile, await signIn(resolved(profile.oauth), options))
      : await currentTokens(name, profile, () => false);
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

async function keep(name: string, profile: OAuthProfile, response: Tokens['response']): Promise<Tokens> {
  const tokens = { response, obtainedAt: Date.now(), settings: fingerprint(resolved(profile.oauth)) };
  await writeStored(name, { ...(await readUnchanged(name, profile)), tokens });
  return tokens;
}

/** A profile can be replaced during a session or a sign-in, and one's tokens must not go to the other's origins. */
async function readUnchanged(name: string, profile: Profile): Promise<Stored> {
  const stored = await readStored(name);
  if (isDeepStrictEqual(stored.profile, profile)) return stored;
  throw new DesignMatchError(`The profile "${name}" was replaced while in use. Start again.`);
}

function resolved(oauth: OAuthSettings): OAuthSettings {
  const settings = resolveValues(oauth);
  for (const secret of [settings.clientSecret, settings.password]) if (secret) keepSecret(secret);
  return settings;
}

/** Of who signs in and where. Passwords stay out, so that the stored hash is no help in guessing one. */
function fingerprint({ issuer, tokenUrl, clientId, username, scope, audience, refreshToken }: OAuthSettings): string {
  return createHash('sha256')
    .update(JSON.stringify([issuer, tokenUrl, clientId, username, scope, audience, refreshToken]))
    .digest('hex');
}
