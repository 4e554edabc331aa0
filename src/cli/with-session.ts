import os from 'node:os';
import { resolveValue } from '../auth/secrets.js';
import { DesignMatchError } from '../model/errors.js';
import { Session, type SessionOptions } from '../session/session.js';
import type { Workspace } from '../session/workspace.js';
import type { LoginFlags, ProjectFlags } from './flags.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Does the work with a session, and closes that afterwards. A signal aborts the work first, so that no process is left behind. */
export async function withSession(
  workspace: Workspace,
  options: SessionOptions,
  work: (session: Session, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const session = new Session(workspace, options);
  const stop = new AbortController();
  for (const name of SIGNALS) process.once(name, () => stop.abort(name));
  try {
    await work(session, stop.signal);
  } finally {
    await session.close();
    if (stop.signal.aborted) process.exit(128 + os.constants.signals[stop.signal.reason as (typeof SIGNALS)[number]]);
  }
}

export function sessionOptions(flags: ProjectFlags & LoginFlags): SessionOptions {
  const { project, baseUrl, storageState, profile } = flags;
  const headers = flags.header?.map((header) => splitAtColon(header, '--header "Name: value"'));
  const login = flags.httpCredentials && splitAtColon(flags.httpCredentials, '--http-credentials user:password');
  return {
    project,
    baseUrl,
    storageState,
    profile,
    headers: headers && Object.fromEntries(headers.map(([name, value]) => [name.trim(), value.trim()])),
    httpCredentials: login ? { username: login[0], password: resolveValue(login[1]) } : undefined,
  };
}

function splitAtColon(text: string, usage: string): [string, string] {
  const colon = text.indexOf(':');
  // The value is not quoted back, since it may be a secret.
  if (colon < 1) throw new DesignMatchError(`A value has no name before a colon. Write ${usage}.`);
  return [text.slice(0, colon), text.slice(colon + 1)];
}
