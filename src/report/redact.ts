import { stripVTControlCharacters } from 'node:util';
import { redactUrls } from '../model/redact.js';

/** Paths and edits must stay exact, or they could not be applied. */
const EXACT_KEYS = new Set(['file', 'path', 'edits', 'diff']);
/** Fields that quote the runner or the page's console, where request headers turn up. */
const LOG_KEYS = new Set(['error', 'errors', 'message', 'warnings']);

/** Removes credentials and query values from absolute and relative URLs. */
export function redactText(text: string): string {
  return redactUrls(text).replace(/([?&]\w[\w.%[\]-]*=)[^\s"'`<>&)…]+/g, '$1…');
}

function redactLog(text: string): string {
  return redactText(stripVTControlCharacters(text))
    .replace(/\b((?:authorization|cookie|api-?key|auth-token)["']?\s*[:=]\s*).+/gi, '$1…')
    .replace(/\b(Bearer\s+)[\w.~+/=-]+/g, '$1…');
}

/** A copy of plain data that is safe to publish. */
export function redacted<T>(value: T, key = ''): T {
  if (EXACT_KEYS.has(key) || value === null) return value;
  if (typeof value === 'string') return (LOG_KEYS.has(key) ? redactLog(value) : redactText(value)) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => redacted(item, key)) as T;
  if (typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, redacted(item, name)])) as T;
}
