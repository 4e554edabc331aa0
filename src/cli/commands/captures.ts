import { DesignMatchError } from '../../model/errors.js';
import { describeLabel, forgetCaptures, listCaptures } from '../../session/captures.js';
import { Workspace } from '../../session/workspace.js';
import type { JsonFlag } from '../flags.js';
import { print } from '../output.js';

export function list(flags: JsonFlag): void {
  const labels = listCaptures(new Workspace({ confined: false }));
  const lines = labels.map(({ label, captures }) => describeLabel(label, captures));
  print(flags, labels, lines.join('\n') || 'There are no captures. `design-match check <url>` stores one.');
}

export function forget(label: string | undefined, flags: JsonFlag & { all?: boolean }): void {
  if (!label === !flags.all) throw new DesignMatchError('Give either a label or --all.');
  const forgotten = forgetCaptures(new Workspace({ confined: false }), label ?? '*');
  print(flags, { forgotten }, `Captures forgotten: ${forgotten}.`);
}
