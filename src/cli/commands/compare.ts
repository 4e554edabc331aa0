import { describeResult } from '../../engine/index.js';
import { optionsSchema, parseInput } from '../../model/options.js';
import { compareImages, describeMetrics, exceedsGate } from '../../session/compare-images.js';
import { Workspace } from '../../session/workspace.js';
import { matcherOptions, type JsonFlag, type ThresholdFlags } from '../flags.js';
import { conclude, print } from '../output.js';

interface Flags extends JsonFlag, ThresholdFlags {
  output?: string;
  resizeFit?: string;
  svgDensity?: number;
}

export async function compare(design: string, actual: string, flags: Flags): Promise<void> {
  const { output, resizeFit, svgDensity } = flags;
  const options = parseInput(optionsSchema, matcherOptions(flags, { resizeFit, svgDensity }), 'option');
  const { result } = await compareImages(new Workspace({ confined: false }), { design, actual, output, options });
  conclude([result.status]);
  const lines = [
    describeResult(result).trim(),
    describeMetrics(result),
    exceedsGate(result, options) && 'More pixels differ than the limit allows.',
    output && `The diff image is ${output}.`,
  ];
  print(flags, result, lines.filter(Boolean).join('\n'));
}
