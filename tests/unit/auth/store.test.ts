import fs from 'node:fs';
import { listProfiles, saveProfile } from '../../../src/auth/index.js';
import { isPrivateTransport } from '../../../src/auth/transport.js';
import { expect, test } from './with-env.js';

const origins = ['http://localhost:3000'];

test('refuses a profile that cannot work, and keeps the one before', async () => {
  await saveProfile('app', { origins, token: 'kept' });
  const cases: [object, string | RegExp][] = [
    [{ token: 't' }, '"origins"'],
    [{ origins: ['localhost:3000'], token: 't' }, 'Expected an http or https URL'],
    [{ origins: ['https://*.example.test'], token: 't' }, 'wildcards'],
    [{ origins }, 'holds no credential'],
    [{ origins, tokn: 't' }, 'Did you mean "token"?'],
    [{ origins, token: 't', placements: ['cookie'] }, 'cookie:NAME'],
    [{ origins, oauth: { grant: 'password', clientId: 'c', username: 'u' } }, 'needs tokenUrl and password'],
    [{ origins, headers: 'X-Key: private' }, /^(?!.*private).*"headers"/],
  ];
  for (const [profile, message] of cases) await expect(saveProfile('app', profile)).rejects.toThrow(message);
  await expect(saveProfile('../app', { origins, token: 't' })).rejects.toThrow('cannot name a profile');
  expect(await listProfiles()).toMatchObject([{ name: 'app', kind: 'token', placements: ['header'] }]);
});

test('names a damaged profile without quoting it', async () => {
  const { file } = await saveProfile('app', { origins, token: 't' });
  fs.writeFileSync(file, 'private');
  await expect(listProfiles()).rejects.toThrow(/^(?!.*private).*app\.json is not a readable profile/);
});

test('plain http carries credentials only on this machine', () => {
  const allowed = (url: string) => isPrivateTransport(new URL(url));
  expect(['https://a.test', 'http://localhost:1', 'http://127.0.0.1', 'http://[::1]'].filter(allowed)).toHaveLength(4);
  expect(['http://a.test', 'http://localhost.a.test', 'http://127.0.0.1.a.test', 'ftp://localhost'].filter(allowed)).toEqual([]);
});
