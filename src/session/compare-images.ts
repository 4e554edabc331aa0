import fs from 'node:fs/promises';
import { checkDesign } from '../engine/index.js';
import { DesignMatchError } from '../model/errors.js';
import type { DesignOptions } from '../model/options.js';
import type { Outcome } from '../model/outcome.js';
import type { CheckResult } from '../model/report.js';
import type { Workspace } from './workspace.js';

export interface Comparison {
  design: string;
  actual: string;
  /** A PNG file for the diff image. */
  output?: string;
  options: DesignOptions;
}

/** Compares two image files. `maxDiffPixels` and `maxDiffPixelRatio` are gates here: above them is a `diff`, whatever the cause. */
export async function compareImages(workspace: Workspace, { design, actual, output, options }: Comparison): Promise<Outcome> {
  if (output && !/\.png$/i.test(output)) throw new DesignMatchError(`The diff image is a PNG, so "${output}" must end in .png.`);
  const [designFile, actualFile] = [workspace.path(design), workspace.path(actual)];
  const outputFile = output && workspace.path(output);
  const image = await fs.readFile(actualFile).catch((error: NodeJS.ErrnoException) => {
    throw new DesignMatchError(`Could not read the image "${actual}" (${error.code}). Check the path.`);
  });
  const [outcome] = await checkDesign(image, designFile, options, { rootDir: workspace.root, details: true });
  if (outcome.result.status === 'error') throw new DesignMatchError(outcome.result.error);
  if (exceedsGate(outcome.result, options)) outcome.result.status = 'diff';

  if (outputFile && outcome.images) {
    // An agent could otherwise replace a design.
    const flag = workspace.confined || [designFile, actualFile].includes(outputFile) ? 'wx' : 'w';
    await fs.writeFile(outputFile, outcome.images.diff, { flag }).catch((error: NodeJS.ErrnoException) => {
      const problem = error.code === 'EEXIST' ? 'it exists already' : error.code;
      throw new DesignMatchError(`Could not write "${output}": ${problem}. Name a new file in a folder that exists.`);
    });
  }
  return outcome;
}

export function exceedsGate({ diffRatio, metrics }: CheckResult, options: DesignOptions): boolean {
  return (diffRatio ?? 0) > (options.maxDiffPixelRatio ?? 1) || (metrics?.diffPixels ?? 0) > (options.maxDiffPixels ?? Infinity);
}

export function describeMetrics({ metrics, diffRatio, ssim }: CheckResult): string {
  if (!metrics) return '';
  const percent = (share: number): string => `${Number((share * 100).toPrecision(3))}%`;
  const { diffPixels, totalPixels, bounds, heatGrid } = metrics;
  const counts = `${diffPixels} of ${totalPixels} pixels differ (${percent(diffRatio ?? 0)}); SSIM ${ssim?.toFixed(4)}.`;
  if (!bounds) return counts;
  const grid = heatGrid.map((row) => row.map(percent).join(' ')).join(' / ');
  return `${counts} They lie within ${bounds.x},${bounds.y} ${bounds.width}×${bounds.height}. By ninths: ${grid}.`;
}
