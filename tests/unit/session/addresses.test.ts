import { expect, test } from '@playwright/test';
import { hostOf, isLoopback, isPublicAddress } from '../../../src/session/addresses.js';

// Classification only: nothing here opens a connection.
test('tells public addresses from the rest', () => {
  const notPublic = [
    ...['0.0.0.0', '10.1.2.3', '100.64.0.1', '127.0.0.1', '127.9.9.9', '169.254.1.1', '172.16.0.1', '172.31.255.255'],
    ...['192.0.0.8', '192.168.1.1', '198.18.0.1', '224.0.0.1', '255.255.255.255', '::', '::1', 'fe80::1', 'fd00::1', 'fec0::1'],
    ...['ff02::1', '::ffff:10.0.0.1', '::ffff:7f00:1', '::7f00:1', '64:ff9b::a00:1', '2002:a00:1::', 'not an address'],
  ];
  expect(notPublic.filter(isPublicAddress)).toEqual([]);
  const isPublic = ['93.184.215.14', '172.32.0.1', '100.128.0.1', '2606:2800::1', '::ffff:93.184.215.14'];
  expect(isPublic.filter(isPublicAddress)).toEqual(isPublic);
});

test('sees through other spellings of an address', () => {
  for (const host of ['2130706433', '0x7f.1', '0177.0.0.1', '[::ffff:127.0.0.1]']) {
    expect(isPublicAddress(hostOf(new URL(`http://${host}/`))), host).toBe(false);
    expect(isLoopback(`http://${host}/`), host).toBe(true);
  }
  expect(['http://app.localhost', 'http://localhost.example', 'file:///a'].map(isLoopback)).toEqual([true, false, false]);
});
