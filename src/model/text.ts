/** Never cuts a character in half. */
export function shorten(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, Math.max(0, maxChars - 1)).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function oneLine(text: string, maxChars: number): string {
  return shorten(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), maxChars);
}

/** The line ending that a file's text uses. */
export const eolOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
