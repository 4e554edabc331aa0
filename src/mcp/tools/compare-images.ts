import { z } from 'zod';
import { optionsSchema } from '../../model/options.js';
import { schemas } from '../../model/report.js';
import { findingsDraft, findingsOutput } from '../findings-reply.js';
import { fromOutcomes } from '../findings.js';
import { wholePicture } from '../pictures.js';
import { defineTool } from '../tool.js';

/** The diff image is an overview; get_region shows the detail. */
const OVERVIEW_SIDE_PX = 640;
/** With no page to tell their causes, images often have dozens of regions, which would crowd out the diff image. */
const LISTED_REGIONS = 5;

const { threshold, resizeFit, svgDensity, ignoreRegions, maxDiffPixelRatio, minSsim } = optionsSchema.shape;

export const compareImagesTool = defineTool({
  name: 'compare_images',
  description: 'Compares two image files: metrics, regions and a diff image.',
  input: {
    design: z.string().min(1),
    actual: z.string().min(1),
    output: z.string().optional().describe('New PNG file for the diff'),
    maxDiffPixelRatio: maxDiffPixelRatio.describe('0 to 1; above it the call is an error'),
    threshold,
    minSsim,
    resizeFit,
    svgDensity,
    ignoreRegions,
  },
  output: {
    ...findingsOutput,
    diffRatio: z.number().optional(),
    ssim: z.number().optional(),
    metrics: schemas.result.shape.metrics.unwrap().omit({ ssimChannels: true }).optional(),
  },
  async run({ design, actual, output, ...options }, { bridge }) {
    const { compareImages, describeMetrics, exceedsGate } = await import('../../session/compare-images.js');
    const outcome = await compareImages(bridge.workspace, { design, actual, output, options });
    const { result, images } = outcome;
    const draft = findingsDraft(bridge.remember(fromOutcomes(bridge.workspace, [outcome])));
    const isError = exceedsGate(result, options);
    const figures = { diffRatio: result.diffRatio, ssim: result.ssim, metrics: { ...result.metrics, ssimChannels: undefined } };
    const overview =
      images && result.metrics?.diffPixels ? [await wholePicture('diff', images.diff, { maxSide: OVERVIEW_SIDE_PX })] : [];
    const unlisted = draft.parts.splice(LISTED_REGIONS).length;
    if (unlisted) draft.parts.push({ text: `${unlisted} more: read_report offset=${LISTED_REGIONS}.` });
    return {
      ...draft,
      isError,
      head: `${draft.head}${isError ? ' More pixels differ than maxDiffPixelRatio allows.' : ''}`,
      parts: [{ text: describeMetrics(result), data: rounded(figures) }, ...draft.parts],
      moreParts: (shown) => draft.moreParts?.(shown - 1) ?? '',
      pictures: [...overview, ...(draft.pictures ?? [])],
    };
  },
});

function rounded(figures: object): Record<string, unknown> {
  const isFraction = (value: unknown): value is number => typeof value === 'number' && !Number.isInteger(value);
  const json = JSON.stringify(figures, (_, value: unknown) => (isFraction(value) ? Number(value.toPrecision(5)) : value));
  return JSON.parse(json) as Record<string, unknown>;
}
