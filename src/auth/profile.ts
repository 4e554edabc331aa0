import { z } from 'zod';

const text = z.string().min(1);
const values = z.record(text, z.string());
const httpUrl = z.url({ protocol: /^https?$/, error: 'Expected an http or https URL' });
const HTTP_NAME = "[\\w!#$%&'*+.^`|~-]+";

export const originsSchema = z
  .array(httpUrl.refine((url) => !url.includes('*'), 'List each origin; wildcards are not read'))
  .min(1);
export const headersSchema = z.record(z.string().regex(new RegExp(`^${HTTP_NAME}$`)), z.string());

const oauthSchema = z
  .strictObject({
    grant: z.enum(['client_credentials', 'password', 'refresh_token', 'authorization_code']),
    issuer: text.optional().describe('Finds the two URLs below by OpenID discovery.'),
    tokenUrl: text.optional(),
    authorizationUrl: text.optional(),
    clientId: text,
    clientSecret: text.optional(),
    clientAuth: z.enum(['post', 'basic']).optional().describe('How the client secret is sent. Defaults to post.'),
    scope: text.optional(),
    audience: text.optional(),
    username: text.optional(),
    password: text.optional(),
    refreshToken: text.optional(),
    redirectUrl: httpUrl.optional().describe('The registered loopback URL. Defaults to http://127.0.0.1:<free port>/callback.'),
  })
  .superRefine((oauth, context) => {
    const byGrant = {
      client_credentials: ['clientSecret'],
      password: ['username', 'password'],
      refresh_token: ['refreshToken'],
      authorization_code: oauth.issuer ? [] : (['authorizationUrl'] as const),
    } as const;
    const missing = [...(oauth.issuer ? [] : (['tokenUrl'] as const)), ...byGrant[oauth.grant]].filter((key) => !oauth[key]);
    if (missing.length) context.addIssue({ code: 'custom', message: `The ${oauth.grant} grant needs ${missing.join(' and ')}` });
  });

export const profileSchema = z.strictObject({
  origins: originsSchema.describe('The only origins that get these credentials.'),
  token: text.optional().describe('A fixed bearer token. Like every credential here, it may be env:NAME.'),
  oauth: oauthSchema.optional(),
  placements: z
    .array(
      z
        .string()
        .regex(
          new RegExp(`^(header|(header|cookie):${HTTP_NAME}|(localStorage|localStorageJson|sessionStorage):.+)$`),
          'Expected header, header:NAME, cookie:NAME, localStorage:KEY, localStorageJson:KEY or sessionStorage:KEY',
        ),
    )
    .min(1)
    .optional()
    .describe(
      'Where the token goes: header (the default), header:NAME, cookie:NAME, localStorage:KEY, localStorageJson:KEY or sessionStorage:KEY.',
    ),
  httpCredentials: z.strictObject({ username: z.string(), password: z.string() }).optional(),
  headers: headersSchema.optional(),
  cookies: values.optional(),
  localStorage: values.optional(),
  sessionStorage: values.optional(),
});

export type Profile = z.infer<typeof profileSchema>;
export type OAuthSettings = z.infer<typeof oauthSchema>;

/** Why the profile, though well formed, cannot work. */
export function contradictionIn(profile: Profile): string | undefined {
  const { token, oauth, placements, httpCredentials, headers, cookies, localStorage, sessionStorage } = profile;
  if (token && oauth) return 'has both "token" and "oauth". Keep one';
  if (token || oauth) {
    const clash = httpCredentials && (placements ?? ['header']).includes('header');
    return clash
      ? 'needs the Authorization header for both "httpCredentials" and its token. Place the token elsewhere'
      : undefined;
  }
  if (placements) return 'has "placements" but no token to place. Add "token" or "oauth"';
  const holdsSome = httpCredentials ?? headers ?? cookies ?? localStorage ?? sessionStorage;
  return holdsSome ? undefined : 'holds no credential. Add "token", "oauth", "headers" or "cookies"';
}
