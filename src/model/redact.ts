/** Removes credentials, query values and fragments from every URL in a text, so that it is safe to publish. */
export function redactUrls(text: string): string {
  return text.replace(/\b(?:https?|wss?|file):\/\/[^\s"<>]+/gi, (url) =>
    url
      .replace(/^(\w+:\/\/)[^/?#]*@/, '$1')
      .replace(/#[^/!].*$/, '')
      .replace(/([?&;])([^=&]*=)?[^&]*/g, (_, separator: string, key: string | undefined) => `${separator}${key ?? ''}…`),
  );
}
