import { openReport, readReport } from '../../report/index.js';
import { Workspace } from '../../session/workspace.js';
import type { JsonFlag } from '../flags.js';
import { print } from '../output.js';

export async function showReport(given: string | undefined, flags: JsonFlag): Promise<void> {
  const workspace = new Workspace({ confined: false });
  const folder = given ? workspace.path(given) : workspace.reportDir;
  if (flags.json) print(flags, await readReport(folder), '');
  else print(flags, undefined, `Opening ${await openReport(folder)}`);
}
