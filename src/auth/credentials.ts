import { DesignMatchError } from '../model/errors.js';
import type { Profile } from './profile.js';
import { keepSecret, resolveValue, resolveValues } from './secrets.js';
import type { Tokens } from './store.js';

type Values = Record<string, string>;

/** What a profile puts where, with every value resolved. */
export interface Credentials {
  /** By lower-case name. */
  headers: Values;
  cookies: Values;
  localStorage: Values;
  sessionStorage: Values;
}

export function credentialsOf(profile: Profile, tokens?: Tokens): Credentials {
  const { headers = {}, cookies = {}, localStorage = {}, sessionStorage = {}, httpCredentials } = profile;
  const placed: Credentials = {
    headers: Object.fromEntries(Object.entries(resolveValues(headers)).map(([name, value]) => [name.toLowerCase(), value])),
    cookies: resolveValues(cookies),
    localStorage: resolveValues(localStorage),
    sessionStorage: resolveValues(sessionStorage),
  };
  if (httpCredentials) {
    const { username, password } = resolveValues(httpCredentials);
    placed.headers.authorization = `Basic ${Buffer.from(`${username}:${keepSecret(password)}`).toString('base64')}`;
  }

  const token = tokens?.response.access_token ?? (profile.token && resolveValue(profile.token).replace(/^Bearer /i, ''));
  if (token) {
    const whole = tokens?.response ?? { access_token: keepSecret(token), token_type: 'bearer' };
    for (const placement of profile.placements ?? ['header']) place(placed, placement, token, whole);
  }

  const areas = [placed.headers, placed.cookies, placed.localStorage, placed.sessionStorage];
  for (const area of areas) Object.values(area).forEach(keepSecret);
  checkValues('header', placed.headers, /^[\t -~\xa0-\xff]*$/, 'a line break, or a character beyond Latin-1');
  checkValues('cookie', placed.cookies, /^[^;\p{Cc}]*$/u, 'a semicolon or a line break');
  return placed;
}

function place(placed: Credentials, placement: string, token: string, whole: object): void {
  const [kind, ...rest] = placement.split(':');
  const key = rest.join(':');
  if (kind === 'header') placed.headers[key.toLowerCase() || 'authorization'] = key ? token : `Bearer ${token}`;
  if (kind === 'cookie') placed.cookies[key] = token;
  if (kind === 'localStorage' || kind === 'sessionStorage') placed[kind][key] = token;
  if (kind === 'localStorageJson') placed.localStorage[key] = JSON.stringify(whole);
}

function checkValues(kind: string, values: Values, allowed: RegExp, problem: string): void {
  const [name] = Object.entries(values).find(([, value]) => !allowed.test(value)) ?? [];
  if (name) throw new DesignMatchError(`The value for the ${kind} "${name}" holds ${problem}. Remove or encode it.`);
}
