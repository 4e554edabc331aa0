import * as oauth from 'oauth4webapi';
import { DesignMatchError, messageOf } from '../model/errors.js';
import type { OAuthSettings } from './profile.js';
import { receiveRedirect, type LoginOptions } from './redirect.js';
import { redactSecrets } from './secrets.js';
import type { Tokens } from './store.js';
import { isPrivateTransport } from './transport.js';

type TokenResponse = Tokens['response'];

const REQUEST_TIMEOUT_MS = 30_000;
// `endpoint` has checked that plain http goes only to this machine.
const requestOptions = {
  [oauth.allowInsecureRequests]: true,
  signal: (): AbortSignal => AbortSignal.timeout(REQUEST_TIMEOUT_MS),
};

/** The server said no, as opposed to being out of reach. */
export class GrantRefused extends DesignMatchError {}

/** Runs one of the grants that need no person. `settings` has its `env:` values resolved. */
export function runGrant(settings: OAuthSettings, refreshToken?: string): Promise<TokenResponse> {
  const { grant, scope, audience, username, password } = settings;
  return explained(async () => {
    const server = await serverOf(settings);
    if (refreshToken) return requestTokens(server, settings, 'refresh_token', { refresh_token: refreshToken });
    return requestTokens(server, settings, grant, { scope, audience, ...(grant === 'password' && { username, password }) });
  });
}

/** The authorization code grant with PKCE: a person signs in, and their browser brings the code to a loopback port. */
export function signIn(settings: OAuthSettings, options: LoginOptions): Promise<TokenResponse> {
  const { clientId, scope, audience } = settings;
  return explained(async () => {
    const server = await serverOf(settings);
    const url = endpoint(server.authorization_endpoint, 'authorizationUrl');
    const verifier = oauth.generateRandomCodeVerifier();
    const state = oauth.generateRandomState();
    const challenge = await oauth.calculatePKCECodeChallenge(verifier);
    const query = { response_type: 'code', client_id: clientId, scope, audience, state, code_challenge: challenge };

    const { redirectUri, parameters } = await receiveRedirect(settings.redirectUrl, state, options, (redirect_uri) => {
      for (const [key, value] of given({ ...query, code_challenge_method: 'S256', redirect_uri }))
        url.searchParams.set(key, value);
      return url.href;
    });
    // Without a configured issuer there is nothing to compare the claimed one with.
    if (!settings.issuer) parameters.delete('iss');
    const code = oauth.validateAuthResponse(server, { client_id: clientId }, parameters, state).get('code') ?? undefined;
    return requestTokens(server, settings, 'authorization_code', { code, redirect_uri: redirectUri, code_verifier: verifier });
  });
}

async function requestTokens(
  server: oauth.AuthorizationServer,
  { clientId, clientSecret, clientAuth }: OAuthSettings,
  grant: string,
  parameters: Record<string, string | undefined>,
): Promise<TokenResponse> {
  const client = { client_id: clientId };
  const withSecret = clientAuth === 'basic' ? oauth.ClientSecretBasic : oauth.ClientSecretPost;
  const authentication = clientSecret ? withSecret(clientSecret) : oauth.None();
  const response = await oauth.genericTokenEndpointRequest(
    server,
    client,
    authentication,
    grant,
    given(parameters),
    requestOptions,
  );
  if (!response.ok) return oauth.processGenericTokenEndpointResponse(server, client, response);

  // An ID token is for the app under test to judge. We draw no conclusion from it, and may not know its issuer.
  const { id_token, ...rest } = (await response.json().catch(() => {
    throw new Error('its answer is not JSON');
  })) as Record<string, unknown>;
  return { ...(await oauth.processGenericTokenEndpointResponse(server, client, Response.json(rest))), id_token };
}

async function serverOf({ issuer, tokenUrl, authorizationUrl }: OAuthSettings): Promise<oauth.AuthorizationServer> {
  const issuerUrl = issuer === undefined ? undefined : endpoint(issuer, 'issuer');
  const found =
    issuerUrl && (await oauth.processDiscoveryResponse(issuerUrl, await oauth.discoveryRequest(issuerUrl, requestOptions)));
  const token = endpoint(tokenUrl ?? found?.token_endpoint, 'tokenUrl');
  return {
    issuer: token.origin,
    ...found,
    token_endpoint: token.href,
    authorization_endpoint: authorizationUrl ?? found?.authorization_endpoint,
  };
}

function endpoint(value: string | undefined, setting: string): URL {
  const url = URL.parse(value ?? '');
  if (url && isPrivateTransport(url)) return url;
  throw new DesignMatchError(
    redactSecrets(`oauth.${setting} is "${value ?? ''}". It must be an https URL, or http on this machine.`),
  );
}

function given(parameters: Record<string, string | undefined>): [string, string][] {
  return Object.entries(parameters).filter((entry): entry is [string, string] => entry[1] !== undefined);
}

async function explained(work: () => Promise<TokenResponse>): Promise<TokenResponse> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DesignMatchError) throw error;
    const next = `Check the profile's "oauth" settings.`;
    if (error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError) {
      const reason = [error.error, error.error_description].filter(Boolean).join(': ');
      throw new GrantRefused(redactSecrets(`The OAuth server refused (${reason}). ${next}`));
    }
    if (error instanceof oauth.WWWAuthenticateChallengeError) {
      throw new GrantRefused(
        `The OAuth server refused the client (HTTP ${error.status}). Check clientId, clientSecret and clientAuth.`,
      );
    }
    const { cause } = error as Error;
    const detail = cause instanceof Response ? `HTTP ${cause.status}` : messageOf(cause instanceof Error ? cause : error);
    throw new DesignMatchError(redactSecrets(`The OAuth server gave no token (${detail}). ${next}`));
  }
}
