import { DesignMatchError } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';

/** Shorter values, such as "true" or "admin", occur in ordinary text. */
const MIN_SECRET_LENGTH = 6;
const SECRET_VARIABLE = /TOKEN|SECRET|PASSW|CREDENTIAL|(^|_)(KEY|APIKEY|PASS|PAT)($|_)/i;
const HIDDEN = '[redacted]';

const SHAPES: [RegExp, string][] = [
  [/\b((?:set-)?cookie["']?: ?)[^\n]*=[^\n]*/gi, `$1${HIDDEN}`],
  [/\b(Bearer|Basic) (?![a-z]+\b(?![-~+/=]|\.\w))[\w.~+/=-]{6,}/g, `$1 ${HIDDEN}`],
  [/(?<![\w-])eyJ[\w-]+\.[\w-]+\.[\w-]*/g, HIDDEN],
  [/\b(?:fig[a-z]|gh[pousr]|github_pat|npm|[sr]k_(?:live|test))_[\w-]{20,}/g, HIDDEN],
  [
    // "Unexpected token" begins the commonest syntax error, and what follows it is no secret.
    /((?:(?<!unexpected )token|secret|password|passwd|api[_-]?key|session_?id)["']? ?[:=] ?)(?:"[^"\n]*"|'[^'\n]*'|[^\s,;&…]+)/gi,
    `$1${HIDDEN}`,
  ],
];

const inUse = new Set<string>();

/** Marks a value as one that `redactSecrets` removes. */
export function keepSecret(value: string): string {
  inUse.add(value);
  return value;
}

/** The value itself or, for `env:NAME`, that variable as it is now. */
export function resolveValue(value: string): string {
  if (!value.startsWith('env:')) return value;
  const name = value.slice('env:'.length);
  // A .env file with Windows line ends leaves a carriage return on each value.
  const found = process.env[name]?.replace(/[\r\n]+$/, '');
  if (!found) throw new DesignMatchError(`The environment variable ${name} is not set. Set it where design-match runs.`);
  return found;
}

export function resolveValues<T extends Record<string, string | undefined>>(values: T): T {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value && resolveValue(value)])) as T;
}

/** Removes the credentials that this process holds, what looks like one, and the private parts of URLs. */
export function redactSecrets(text: string): string {
  const fromEnv = Object.entries(process.env).flatMap(([name, value]) => (value && SECRET_VARIABLE.test(name) ? [value] : []));
  const known = [...inUse, ...fromEnv]
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length);
  const withoutKnown = known.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), redactUrls(text));
  return SHAPES.reduce((rest, [shape, replacement]) => rest.replace(shape, replacement), withoutKnown);
}
