/** Whether a credential sent to this URL is hidden from the network: it is encrypted, or never leaves the machine. */
export function isPrivateTransport(url: URL): boolean {
  return (
    url.protocol === 'https:' || (url.protocol === 'http:' && /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
  );
}
