import { serveBridge } from '../../mcp/server.js';
import { DesignMatchError } from '../../model/errors.js';
import { Workspace } from '../../session/workspace.js';
import type { LoginFlags, ProjectFlags } from '../flags.js';
import { sessionOptions, withSession } from '../with-session.js';

interface Flags extends ProjectFlags, LoginFlags {
  root?: string;
  hosted?: boolean;
  allowHost?: string[];
}

export async function mcp(flags: Flags): Promise<void> {
  const { root, config, hosted, allowHost = [] } = flags;
  if (allowHost.length && !hosted) throw new DesignMatchError('--allow-host is an exception to --hosted. Add --hosted.');
  const wrong = allowHost.find((host) => !/^[^/\s]+:\d+$/.test(host));
  if (wrong !== undefined) throw new DesignMatchError(`Invalid --allow-host "${wrong}". Write it as in localhost:3000.`);

  const options = { ...sessionOptions(flags), hosted, allowHosts: allowHost.map((host) => host.toLowerCase()) };
  await withSession(new Workspace({ root, config, confined: true }), options, (session, stop) => serveBridge(session, stop));
}
