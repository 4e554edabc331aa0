// Spec files load this module with the package, so it does without a schema library and loads its parser on demand.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type * as jsonc from 'jsonc-parser';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { didYouMean } from '../model/suggest.js';

export interface RouteOptions {
  /** The route of each design that `routes` does not list. Defaults to `/{name}`, with `home` and `index` at `/`. */
  template?: string;
  /** Routes or URLs by design name. Null leaves out a design, or a folder of them. */
  routes?: Record<string, string | null>;
}

/** The folder's routes.json, with the caller's settings on top. */
export function readSettings(designsDir: string, given: RouteOptions): RouteOptions {
  const saved = readFile(path.join(designsDir, 'routes.json'));
  const { template = saved.template, routes } = checked(given);
  return { template, routes: { ...saved.routes, ...routes } };
}

export function refuseUnknown(settings: object, known: string[]): void {
  const unknown = Object.keys(settings).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new DesignMatchError(
    `Unknown setting "${unknown}".${didYouMean(unknown, known) || ` Known names: ${known.join(', ')}.`}`,
  );
}

function readFile(file: string): RouteOptions {
  if (!fs.existsSync(file)) return {};
  const { parse, printParseErrorCode } = createRequire(import.meta.url)('jsonc-parser') as typeof jsonc;
  try {
    const text = new TextDecoder().decode(fs.readFileSync(file));
    const errors: jsonc.ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (!errors[0]) return checked(value);
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new Error(`${printParseErrorCode(errors[0].error)} on line ${line}. It must be JSON, saved as UTF-8.`);
  } catch (error) {
    throw new DesignMatchError(`Cannot read ${file}: ${messageOf(error)}`);
  }
}

function checked(settings: unknown): RouteOptions {
  if (!isRecord(settings)) throw invalid('The top level', settings, 'It must be an object with "template" or "routes"');
  refuseUnknown(settings, ['template', 'routes']);
  const { template, routes = {} } = settings;
  if (template !== undefined && !(typeof template === 'string' && template.includes('{name}'))) {
    throw invalid('"template"', template, 'It must hold {name}, as in "/shop/{name}"');
  }
  if (!isRecord(routes)) throw invalid('"routes"', routes, 'It must be an object, such as { "home": "/" }');
  for (const [name, route] of Object.entries(routes)) {
    if (route !== null && !(typeof route === 'string' && route))
      throw invalid(`The route of "${name}"`, route, 'Give a path, a URL or null');
  }
  return settings;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function invalid(what: string, value: unknown, advice: string): DesignMatchError {
  return new DesignMatchError(`${what} is ${JSON.stringify(value)}. ${advice}.`);
}
