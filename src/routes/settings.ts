import fs from 'node:fs';
import path from 'node:path';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { parseInput } from '../model/options.js';

const settingsSchema = z.strictObject({
  template: z.string().includes('{name}', 'It must hold {name}, as in "/shop/{name}"').optional(),
  routes: z.record(z.string(), z.string().min(1).nullable()).optional(),
});

export interface RouteOptions {
  /** The route of each design that `routes` does not list. Defaults to `/{name}`, with `home` and `index` at `/`. */
  template?: string;
  /** Routes or URLs by design name. Null leaves out a design, or a folder of them. */
  routes?: Record<string, string | null>;
}

/** The folder's routes.json, with the caller's settings on top. */
export function readSettings(designsDir: string, given: RouteOptions): RouteOptions {
  const saved = readFile(path.join(designsDir, 'routes.json'));
  const { template = saved.template, routes } = parseInput(settingsSchema, given, 'option');
  return { template, routes: { ...saved.routes, ...routes } };
}

function readFile(file: string): RouteOptions {
  if (!fs.existsSync(file)) return {};
  try {
    const text = new TextDecoder().decode(fs.readFileSync(file));
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (!errors[0]) return parseInput(settingsSchema, value, 'setting');
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new Error(`${printParseErrorCode(errors[0].error)} on line ${line}. It must be JSON, saved as UTF-8.`);
  } catch (error) {
    throw new DesignMatchError(`Cannot read ${file}: ${messageOf(error)}`);
  }
}
