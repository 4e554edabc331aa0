import fs from 'node:fs/promises';
import path from 'node:path';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { reportSchema, type Report } from './schema.js';

export async function readReport(folder: string): Promise<Report> {
  const file = path.resolve(folder, 'report.json');
  const refuse = (problem: string): DesignMatchError =>
    new DesignMatchError(`${problem} Run the tests with the reporter 'playwright-design-match/reporter' to write one.`);
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(await fs.readFile(file)));
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw refuse(missing ? `There is no design report at ${file}.` : `Cannot read ${file}: ${messageOf(error)}.`);
  }
  const parsed = reportSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path: at, message }] = parsed.error.issues;
  throw refuse(`${file} is not a design report that this version reads (${at.join('.') || 'top level'}: ${message}).`);
}

/** Opens a report in the default browser, and gives the path of its page. */
export async function openReport(folder: string): Promise<string> {
  await readReport(folder);
  const page = path.resolve(folder, 'index.html');
  const { default: open } = await import('open');
  await open(page);
  return page;
}
