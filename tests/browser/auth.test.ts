import fs from 'node:fs';
import type { IncomingHttpHeaders, RequestListener } from 'node:http';
import { OAuth2Server } from 'oauth2-mock-server';
import { applyAuth, listProfiles, login, removeProfile, saveProfile } from '../../src/auth/index.js';
import { expect, test as base } from '../unit/auth/with-env.js';

interface Site {
  url: string;
  /** The headers of the last request for each path and query. */
  seen: Record<string, IncomingHttpHeaders>;
}

const test = base.extend<{ app: Site; other: Site; grants: Record<string, string>[] }, { idp: OAuth2Server }>({
  idp: [
    async ({}, use) => {
      const idp = new OAuth2Server();
      await idp.issuer.keys.generate('ES256');
      await idp.start(0, '127.0.0.1');
      idp.issuer.url = `http://127.0.0.1:${idp.address().port}`;
      await use(idp);
      await idp.stop();
    },
    { scope: 'worker' },
  ],
  grants: async ({ idp }, use) => {
    const grants: Record<string, string>[] = [];
    idp.service.on('beforeResponse', ({ body }, request) => {
      grants.push({ ...request.body, authorization: request.headers.authorization });
      Object.assign(body, { access_token: `access-${grants.length}`, refresh_token: `refresh-${grants.length}` });
    });
    await use(grants);
    idp.service.removeAllListeners();
  },
  app: ({ serve }, use) => site(serve).then(use),
  other: ({ serve }, use) => site(serve).then(use),
});

async function site(serve: (routes: Record<string, RequestListener>) => Promise<{ url: string }>): Promise<Site> {
  const seen: Site['seen'] = {};
  const answer: RequestListener = (request, response) => {
    seen[request.url!] = request.headers;
    const location = new URL(request.url!, 'http://127.0.0.1').searchParams.get('to');
    response.writeHead(location ? 302 : 200, location ? { location } : { 'content-type': 'text/html' }).end('<p>Hello');
  };
  return { url: (await serve({ 'index.html': answer, a: answer, b: answer })).url, seen };
}

/** Makes the stored token two hours old. */
function age(file: string) {
  const stored = JSON.parse(fs.readFileSync(file, 'utf8'));
  stored.tokens.obtainedAt -= 7_200_000;
  fs.writeFileSync(file, JSON.stringify(stored));
}

test('headers reach their own origin on every hop, and no other', async ({ context, app, other, env }) => {
  await saveProfile('app', { origins: [`${app.url}/ignored/path`], token: 'env:APP_TOKEN' });
  env.APP_TOKEN = 'set-after-saving';
  const auth = await applyAuth(context, { profile: 'app', headers: { 'X-Key': 'k' }, origins: [app.url] });
  const page = await auth.newPage();
  const sent = { authorization: 'Bearer set-after-saving', 'x-key': 'k' };

  await page.goto(`${app.url}/?to=/a`);
  expect(app.seen['/?to=/a']).toMatchObject(sent);
  expect(app.seen['/a']).toMatchObject(sent);
  await page.setContent(`<img src="${other.url}/a?direct"><img src="/a?to=${other.url}/a?image">`);
  await page.goto(`${app.url}/?to=${other.url}/a?to=${app.url}/b`);
  expect(app.seen['/b']).toMatchObject(sent);
  expect(Object.keys(other.seen)).toHaveLength(3);
  expect(JSON.stringify(other.seen)).not.toMatch(/authorization|x-key|set-after-saving/);
});

test('places a token in a named header, a cookie and storage, as text', async ({ context, app, other }) => {
  const token = `a"b'c</script>\${1}`;
  await saveProfile('app', {
    origins: [app.url],
    token,
    placements: ['header:X-Api-Key', 'cookie:sid', 'localStorage:a:b', 'localStorageJson:all', 'sessionStorage:s'],
    httpCredentials: { username: 'ada', password: 'pw' },
  });
  const page = await (await applyAuth(context, { profile: 'app' })).newPage();
  const storage = () => page.evaluate('({ ...localStorage, ...sessionStorage })');
  await page.goto(app.url);
  expect(app.seen['/']).toMatchObject({ 'x-api-key': token, cookie: `sid=${token}`, authorization: `Basic ${btoa('ada:pw')}` });
  expect(await storage()).toEqual({ 'a:b': token, s: token, all: JSON.stringify({ access_token: token, token_type: 'bearer' }) });
  await page.evaluate('document.cookie = "theme=dark"');
  await page.goto(`${app.url}/?to=${other.url}/a?to=${app.url}/a?to=${other.url}/`);
  expect(await storage()).toEqual({});
  expect(Object.values(other.seen).map(({ cookie }) => cookie)).toEqual(['theme=dark', 'theme=dark']);
  expect(app.seen[`/a?to=${other.url}/`]?.cookie).toContain('sid=');
});

test('client credentials: one grant for two contexts, stored privately without the env secret', async ({
  browser,
  context,
  app,
  idp,
  grants,
  env,
}) => {
  env.CLIENT = 'from-the-environment';
  const oauth = {
    grant: 'client_credentials',
    issuer: idp.issuer.url,
    clientId: 'bot',
    clientSecret: 'env:CLIENT',
    audience: 'api',
  };
  const { file } = await saveProfile('app', { origins: [app.url], oauth });
  const second = await browser.newContext();
  const [auth] = await Promise.all([context, second].map((each) => applyAuth(each, { profile: 'app' })));
  await second.close();
  await (await auth!.newPage()).goto(app.url);

  expect(app.seen['/']?.authorization).toBe('Bearer access-1');
  expect(grants).toMatchObject([{ grant_type: 'client_credentials', client_secret: 'from-the-environment', audience: 'api' }]);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(fs.readFileSync(file, 'utf8')).not.toContain('from-the-environment');
  expect(JSON.stringify(await listProfiles())).not.toContain('access-1');
  await removeProfile('app');
  expect(await listProfiles()).toEqual([]);
});

test('password: renews mid-session, and signs in anew where the refresh is refused', async ({
  context,
  app,
  idp,
  grants,
  env,
}) => {
  env.WHO = 'ada';
  const oauth = { grant: 'password', tokenUrl: `${idp.issuer.url}/token`, clientId: 'web', username: 'env:WHO', password: 'pw' };
  const { file } = await saveProfile('app', { origins: [app.url], oauth, placements: ['header', 'localStorage:t'] });
  idp.service.once('beforeResponse', ({ body }) => Object.assign(body, { expires_in: 0 }));
  const auth = await applyAuth(context, { profile: 'app' });
  const page = await auth.newPage();
  await auth.refresh();
  await page.goto(app.url);
  expect(app.seen['/']?.authorization).toBe('Bearer access-2');
  expect(await page.evaluate('localStorage.t')).toBe('access-2');

  age(file);
  idp.service.once('beforeResponse', (response) =>
    Object.assign(response, { statusCode: 400, body: { error: 'invalid_grant' } }),
  );
  await applyAuth(context, { profile: 'app' });
  env.WHO = 'grace';
  await applyAuth(context, { profile: 'app' });
  expect(grants.map((grant) => grant.refresh_token ?? grant.username)).toEqual(['ada', 'refresh-1', 'refresh-2', 'ada', 'grace']);
});

test('refresh grant: follows rotation, and authenticates the client by header', async ({ context, app, idp, grants }) => {
  const client = { clientId: 'web', clientSecret: 's', clientAuth: 'basic' };
  const oauth = { grant: 'refresh_token', issuer: idp.issuer.url, ...client, refreshToken: 'first' };
  const { file } = await saveProfile('app', { origins: [app.url], oauth });
  await login('app', { openUrl: () => expect('a browser').toBe('not needed') });
  age(file);
  await applyAuth(context, { profile: 'app' });
  expect(grants).toMatchObject([
    { refresh_token: 'first', authorization: `Basic ${btoa('web:s')}` },
    { refresh_token: 'refresh-1' },
  ]);
});

test('authorization code: signs in through a browser with PKCE, ignoring a stray call', async ({
  context,
  page,
  app,
  idp,
  grants,
}) => {
  await saveProfile('app', {
    origins: [app.url],
    oauth: { grant: 'authorization_code', issuer: idp.issuer.url, clientId: 'web' },
  });
  await expect(applyAuth(context, { profile: 'app' })).rejects.toThrow('design-match auth login app');
  await expect(login('app', { openUrl: () => {}, timeoutMs: 1 })).rejects.toThrow('nobody signed in');

  let visit: Promise<unknown> | undefined;
  const summary = await login('app', {
    openUrl: async (url) => {
      const { searchParams } = new URL(url);
      expect(searchParams.get('code_challenge_method')).toBe('S256');
      expect((await fetch(`${searchParams.get('redirect_uri')}?code=x&state=wrong`)).status).toBe(404);
      visit = page.goto(url);
    },
  });
  await visit;
  expect(summary.expiresAt).toBeDefined();
  expect(grants).toMatchObject([{ grant_type: 'authorization_code', code_verifier: expect.any(String) }]);
  await applyAuth(context, { profile: 'app' });
  await page.goto(app.url);
  expect(app.seen['/']?.authorization).toBe('Bearer access-1');
});

test('a refusal names the reason and not the secret', async ({ context, app, idp }) => {
  const oauth = { grant: 'client_credentials', issuer: idp.issuer.url, clientId: 'bot', clientSecret: 'very-private' };
  await saveProfile('app', { origins: [app.url], oauth });
  const body = { error: 'invalid_client', error_description: 'very-private is wrong' };
  idp.service.once('beforeResponse', (response) => Object.assign(response, { statusCode: 400, body }));
  await expect(applyAuth(context, { profile: 'app' })).rejects.toThrow('refused (invalid_client: [redacted] is wrong)');
  await expect(applyAuth(context, { profile: 'apq' })).rejects.toThrow('Did you mean "app"?');
  await expect(applyAuth(context, { headers: { a: 'x\r\nb: y' }, origins: [app.url] })).rejects.toThrow('holds a line break');
});
