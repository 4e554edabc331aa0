import { openImage } from '../capture/design.js';
import { elementScale } from '../capture/framing.js';
import { identical, resize } from '../capture/images.js';
import { snapshotFromPixels } from '../look/from-pixels.js';
import { judge, matching, survey } from '../look/index.js';
import { union, whole, intersect } from '../model/geometry.js';
import type { DesignOptions } from '../model/options.js';
import type { Outcome } from '../model/outcome.js';
import { blank, crop, over, transparentShare, type Raster } from '../pixels/raster.js';
import { requireSomethingLeft } from './comparison.js';
import { explain } from './explain.js';
import type { Job } from './job.js';
import { judgedOutcome } from './outcome.js';
import { regionsOf } from './regions.js';
import type { Design } from './resolve-design.js';
import { imagesOf, verdictOf } from './verdict.js';

const ORIGIN = { x: 0, y: 0 };
const onWhite = (raster: Raster): Raster => (transparentShare(raster) ? over(raster, blank({ width: 1, height: 1 })) : raster);

async function reconcile(image: Raster, design: Raster, fit: DesignOptions['resizeFit']): Promise<[Raster, Raster]> {
  if (!fit || (image.width === design.width && image.height === design.height)) return [image, design];
  if (fit !== 'pad' && fit !== 'crop') return [await resize(image, design, { fit, background: '#ffffff' }), design];
  const rect = fit === 'pad' ? union([whole(image), whole(design)]) : intersect(whole(image), whole(design));
  return [crop(image, rect), crop(design, rect)];
}

/** Compares two images, with no browser. The received image's pixels count as CSS px. */
export async function checkImages(received: Buffer, design: Design, job: Job): Promise<Outcome> {
  const { options, context } = job;
  const image = await openImage(received, 'The received image', options.svgDensity);
  const own = image.scale ?? 1;
  const size = { width: image.width / own, height: image.height / own };
  const scale = design.scale ?? (options.resizeFit ? 1 : elementScale(design, size, [0, 0, 0, 0]));
  const [first, second] = await Promise.all([image.pixels(own), design.pixels(scale)]);
  const [page, pixels] = await reconcile(onWhite(first), onWhite(second), options.resizeFit);
  const ignored = options.ignoreRegions ?? [];
  requireSomethingLeft(page, ignored);
  const resampled = page.width !== first.width && options.resizeFit !== 'pad' && options.resizeFit !== 'crop';
  const pair = {
    page,
    design: pixels,
    ignored,
    lossy: image.lossy || design.lossy || resampled || !Number.isInteger(scale),
    exact: false,
    tolerance: design.tolerance,
  };
  const seen = identical(page, pixels) ? matching(pair) : judge(survey({ ...pair, snapshot: snapshotFromPixels(page) }));
  const verdict = verdictOf(seen, options, !!context.details);
  const outcome = judgedOutcome(job, design, seen, verdict, { target: 'image', origin: ORIGIN, scale });
  if (verdict.measured && (context.details || !verdict.passes)) {
    const files = {
      actual: image.plain && page === first ? received : undefined,
      expected: design.plain && scale === 1 && pixels === second ? design.bytes : undefined,
    };
    outcome.images = await imagesOf(seen, verdict.measured, files);
  }
  if (verdict.passes) return outcome;
  const repair = { fixes: [], explanations: new Map(), final: seen, outOfTime: false };
  const causes = verdict.gateCause
    ? [verdict.gateCause]
    : await explain({
        start: seen,
        repair,
        findings: verdict.unrelated ? [verdict.unrelated] : verdict.findings,
        options,
        breakpoints: [],
      });
  const { regions, omittedRegions } = regionsOf(causes, seen, ORIGIN, page, { ...options, designContext: design.context });
  Object.assign(outcome.result, { regions, omittedRegions });
  return outcome;
}
