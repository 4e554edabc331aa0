import { exportFigma } from '../../figma/index.js';
import { Workspace } from '../../session/workspace.js';
import type { JsonFlag } from '../flags.js';
import { conclude, print, progress } from '../output.js';

interface Flags extends JsonFlag {
  scale?: number;
  name?: string;
  force?: boolean;
  config?: string;
}

export async function figma(link: string, flags: Flags): Promise<void> {
  const { scale, name, force, config } = flags;
  const workspace = new Workspace({ config, confined: false });
  progress('Exporting from Figma');
  const exported = await exportFigma(link, { designsDir: workspace.designsDir, scale, name, force });
  if (exported.failures.length) conclude(['error']);
  const lines = [
    ...exported.frames.map((frame) => `${workspace.relative(frame.file)}  ${frame.width}×${frame.height} at ${frame.scale}x`),
    ...exported.warnings.map((warning) => `Warning: ${warning}`),
    ...exported.failures.map((failure) => `Error: ${failure}`),
  ];
  print(flags, exported, lines.join('\n'));
}
