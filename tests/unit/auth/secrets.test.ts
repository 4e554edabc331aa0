import * as fc from 'fast-check';
import { keepSecret, redactSecrets, resolveValue } from '../../../src/auth/secrets.js';
import { expect, test } from '../../support/index.js';

test('removes what looks like a credential, and keeps ordinary messages', () => {
  const cases = {
    'Authorization: Bearer abc.DEF-123': 'Authorization: Bearer [redacted]',
    'sent Basic dXNlcjpwYXNz': 'sent Basic [redacted]',
    'cookie: sid=1; theme=dark': 'cookie: [redacted]',
    'got eyJhbGciOi.eyJzdWIiOi.c2ln back': 'got [redacted] back',
    '{"client_secret":"two words","n":1}': '{"client_secret":[redacted],"n":1}',
    'GET https://me:pw@example.test/a?token=1': 'GET https://example.test/a?token=…',
    [`figd_${'x'.repeat(30)}`]: '[redacted]',
  };
  for (const [text, safe] of Object.entries(cases)) expect(redactSecrets(text)).toBe(safe);
  for (const text of ['Unexpected token: <', 'Basic authentication failed.']) expect(redactSecrets(text)).toBe(text);
});

test('removes any secret in use, wherever it stands', async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^Z[\w$.*+]{8,20}$/), fc.string(), fc.string(), (secret, before, after) => {
      expect(redactSecrets(before + keepSecret(secret) + after)).not.toContain(secret);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('resolves env:NAME at use, and names a variable that is not set', () => {
  expect(() => resolveValue('env:LATE_VALUE')).toThrow('LATE_VALUE is not set');
  process.env.LATE_VALUE = 'arrived-late\r';
  expect(resolveValue('env:LATE_VALUE')).toBe('arrived-late');
  delete process.env.LATE_VALUE;
  expect(resolveValue('plain')).toBe('plain');
});
