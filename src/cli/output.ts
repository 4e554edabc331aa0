import { stripVTControlCharacters } from 'node:util';
import type { CheckResult } from '../model/report.js';
import type { JsonFlag } from './flags.js';

export const EXIT_ERROR = 2;
const EXIT_CODES = { match: 0, diff: 1, error: EXIT_ERROR };

type Status = CheckResult['status'];

/** The result on stdout, for a program or for a person. */
export function print({ json }: JsonFlag, data: unknown, text: string): void {
  process.stdout.write(`${json ? JSON.stringify(data, null, 2) : stripVTControlCharacters(text)}\n`);
}

/** On stderr, so that stdout holds the result alone. */
export function progress(message: string): void {
  process.stderr.write(`${stripVTControlCharacters(message)}\n`);
}

/** Sets the exit code from the worst of the results, and gives that status. */
export function conclude(statuses: Status[]): Status {
  const worst = statuses.reduce((a, b) => (EXIT_CODES[b] > EXIT_CODES[a] ? b : a), 'match');
  process.exitCode = EXIT_CODES[worst];
  return worst;
}

export async function fail(error: unknown): Promise<void> {
  process.exitCode = EXIT_ERROR;
  const { explainError } = await import('../session/explain-error.js');
  const message = await explainError(error, `design-match ${process.argv[2]}`);
  if (!printJsonError(message)) progress(`Error: ${message}`);
}

/** Gives whether JSON was asked for. The flags are not parsed where the usage is wrong, so it reads the arguments. */
export function printJsonError(error: string): boolean {
  const json = process.argv.includes('--json');
  if (json) print({ json }, { status: 'error', error }, '');
  return json;
}
