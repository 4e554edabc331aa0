import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Both streams, in the order written. */
  output: string;
}

export interface RunOptions {
  cwd: string;
  env?: Record<string, string | undefined>;
  /** Written to stdin, which is then closed. */
  input?: string;
}

export type Running = Promise<Finished> & { child: ChildProcessWithoutNullStreams };

// Set by the runner, npm or the CI service that runs our own tests; a user's terminal has none of them.
const INHERITED =
  /^(TEST_(WORKER|PARALLEL)_INDEX|PW_|PWTEST_|PLAYWRIGHT_TEST$|FORCE_COLOR|DEBUG_COLORS|CI$|GITHUB_|npm_(package|lifecycle)_|npm_config_local_prefix)/;

/** The environment of a user's terminal, plus `extra`. */
export function userEnv(extra: RunOptions['env'] = {}): Record<string, string> {
  const own = Object.entries(process.env).filter(([name]) => !INHERITED.test(name));
  const all = Object.entries({ ...Object.fromEntries(own), ...extra });
  return Object.fromEntries(all.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** Runs a program to its end, whatever its exit code. */
export function run(command: string, args: string[], { cwd, env, input }: RunOptions): Running {
  const child = spawn(command, args, { cwd, env: userEnv(env) });
  const text = { stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk: string) => {
      text[stream] += chunk;
      text.output += chunk;
    });
  }
  child.stdin.end(input);
  const finished = new Promise<Finished>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...text }));
  });
  return Object.assign(finished, { child });
}

/** Runs a set-up step, and gives its stdout. */
export async function runOrThrow(command: string, args: string[], options: RunOptions): Promise<string> {
  const { code, stdout, output } = await run(command, args, options);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${code}:\n${output}`);
  return stdout;
}
