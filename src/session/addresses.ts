import type { LookupAddress } from 'node:dns';
import dns from 'node:dns/promises';
import { once } from 'node:events';
import net from 'node:net';
import ipaddr from 'ipaddr.js';
import { DesignMatchError } from '../model/errors.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Whether an IP address is on the public internet. Ranges that wrap an IPv4 address, such as 6to4 and NAT64, are not. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

export function isLoopback(url: string): boolean {
  const host = hostOf(new URL(url));
  return /(^|\.)localhost$/.test(host) || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');
}

/** Without the brackets of an IPv6 address. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

export class RefusedAddressError extends DesignMatchError {}

/** The addresses of a URL's host, provided that all are public or that its `host:port` is among `allowed`. */
export async function checkedAddresses(url: URL, allowed: readonly string[]): Promise<LookupAddress[]> {
  const addresses = await dns.lookup(hostOf(url), { all: true });
  const name = `${url.hostname}:${portOf(url)}`;
  if (allowed.includes(name) || addresses.every(({ address }) => isPublicAddress(address))) return addresses;
  throw new RefusedAddressError(`${name} is a private address, which --hosted refuses. Use a public URL.`);
}

/** Connects to the very addresses that were checked, so that a second DNS answer cannot lead elsewhere. */
export async function connectChecked(url: URL, allowed: readonly string[]): Promise<net.Socket> {
  const addresses = await checkedAddresses(url, allowed);
  const socket = net.connect({
    host: hostOf(url),
    port: portOf(url),
    autoSelectFamily: true,
    lookup: (_host, _options, done) => process.nextTick(done, null, addresses),
  });
  await once(socket, 'connect');
  return socket;
}

/** Whether something accepts connections at a URL's host and port. */
export async function isListening(url: string): Promise<boolean> {
  const parsed = new URL(url);
  const socket = net.connect({ host: hostOf(parsed), port: portOf(parsed), autoSelectFamily: true });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(1000) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
