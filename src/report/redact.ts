import { stripVTControlCharacters } from 'node:util';
import { redactUrls } from '../model/redact.js';
import type { Edit } from '../model/report.js';
import { holdsSecret, redactSource } from './source-secrets.js';

/** Paths and diffs must stay exact, or they could not be applied. Diffs and excerpts are made without secrets. */
const EXACT_KEYS = new Set(['file', 'path', 'diff', 'excerpt']);
/** Fields that quote source code, where a `?` or a `;` after a URL is seldom a part of it. */
const SOURCE_KEYS = new Set(['current', 'suggested', 'selector']);
/** Fields that quote the runner or the page's console, where request headers turn up. */
const LOG_KEYS = new Set(['error', 'errors', 'message', 'warnings']);

/** Removes credentials and query values from absolute and relative URLs. */
export function redactText(text: string): string {
  return redactSource(redactUrls(text));
}

function redactLog(text: string): string {
  return redactText(stripVTControlCharacters(text))
    .replace(/\b((?:authorization|cookie|api-?key|auth-token)["']?\s*[:=]\s*).+/gi, '$1…')
    .replace(/\b(Bearer\s+)[\w.~+/=-]+/g, '$1…');
}

/** A patch's edits work only whole and together, so one that holds a secret takes the others with it. */
function publishable(edits: Edit[]): Edit[] {
  return edits.some(({ oldText, newText }) => holdsSecret(oldText) || holdsSecret(newText)) ? [] : edits;
}

/** A copy of plain data that is safe to publish. */
export function redacted<T>(value: T, key = ''): T {
  if (EXACT_KEYS.has(key) || value === null) return value;
  if (key === 'edits') return publishable(value as Edit[]) as T;
  if (typeof value === 'string')
    return (LOG_KEYS.has(key) ? redactLog : SOURCE_KEYS.has(key) ? redactSource : redactText)(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => redacted(item, key)) as T;
  if (typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, redacted(item, name)])) as T;
}
