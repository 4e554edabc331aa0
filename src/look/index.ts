import { area, intersect, whole } from '../model/geometry.js';
import type { Snapshot } from '../model/snapshot.js';
import { maskOf } from '../pixels/metrics.js';
import { isRepaintNoise, unexplained } from '../pixels/residual.js';
import { attribute } from './attribute.js';
import { judgeBackdrop } from './backdrops.js';
import { judgeBorder, judgeSmallFill } from './borders.js';
import { judgeCorners } from './corners.js';
import { fold, LEFTOVER_SHARE } from './fold.js';
import { judgeInk } from './judge-ink.js';
import { landmarksOf } from './landmarks.js';
import { leftovers } from './leftovers.js';
import { isExact, limitsFor, type Limits } from './limits.js';
import { locate } from './locate.js';
import { judgePicture } from './pictures.js';
import { piecesOf } from './pieces.js';
import { judgeResizedPhoto } from './resized-photos.js';
import { layoutCost, stepsOf } from './steps.js';
import type { Finding, Located, Look, Pair, Piece, Survey } from './types.js';
import { judgeWallpaper } from './wallpaper.js';

/** Past this many clusters, the smallest are not worth naming one by one. */
const MAX_CLUSTERS = 400;

/** Finds each piece of the page in the design, and measures it there. A trial keeps the `earlier` limits, to be judged alike. */
export function survey(pair: Pair, earlier?: Limits): Survey {
  const pieces = locate(pair, piecesOf(pair));
  const limits = limitsFor(pair, pieces, isExact(pair, pieces));
  const exact = limits.level === 'exact' && (pair.exact || pieces.some((piece) => piece.kind === 'text'));
  return { pair: { ...pair, exact }, pieces, limits: earlier?.level === limits.level ? earlier : limits };
}

/** Says what differs. A finding that no longer `stands` is left out before it can explain any other away. */
export function judge({ pair, pieces, limits }: Survey, stands: (finding: Finding) => boolean = () => true): Look {
  const nodes = new Map(pair.snapshot.nodes.map((node) => [node.id, node]));
  const inks = pieces.flatMap((piece) => judgeInk(pair, piece, limits)).filter(stands);
  const changed = new Set(
    pieces.filter((piece) =>
      inks.some((one) => (one.type === 'glyphs' ? one.piece === piece : one.type === 'image' && one.node === piece.node.id)),
    ),
  );
  const located: Located = { pair, limits, nodes, pieces, ...landmarksOf(pair, pieces, changed, limits.level === 'exact') };

  const steps = (['y', 'x'] as const).flatMap((axis) => stepsOf(pair, axis, located.chains[axis], limits));
  const displaced = steps.length > 0;
  const text = pieces.filter((piece) => piece.kind === 'text').map((piece) => piece.rect);
  const pictures = pieces.filter((piece) => piece.kind === 'picture' && (displaced || limits.level !== 'exact'));
  const judged = [
    ...inks,
    ...pieces.flatMap((piece) => judgeSmallFill(located, piece)),
    ...pictures.flatMap((piece) => judgePicture(pair, piece, limits, text)),
    ...[...located.boxes.keys()]
      .flatMap((id) => nodes.get(id) ?? [])
      .flatMap((node) => [...judgeCorners(located, node), ...judgeBorder(located, node)]),
  ];
  let clusters = leftovers(located, displaced).filter(
    (cluster) => cluster.pixelCount >= (displaced ? Math.max(6, limits.clusterPixels) : limits.clusterPixels),
  );
  // From one renderer every change counts, also one too slight for the statistics of a line.
  if (limits.level === 'exact' && !pair.tolerance && !clusters.length && !judged.length && !displaced) {
    const leeway = { ...limits.pixels, levels: 8 };
    clusters = unexplained(pair.page, pair.design, {
      offsetsAt: () => [{ x: 0, y: 0 }],
      skip: maskOf(pair.page, pair.ignored),
      leeway,
    });
  }
  const leftover = clusters
    .filter((cluster) => !isRepaintNoise(pair.page, pair.design, cluster))
    .sort((a, b) => b.pixelCount - a.pixelCount)
    .slice(0, MAX_CLUSTERS)
    .flatMap((cluster) => attribute(located, cluster));
  for (const finding of displaced ? leftover : []) if (finding.type !== 'colour') finding.weight *= LEFTOVER_SHARE;
  const backdrops = pieces.flatMap((piece) => judgeBackdrop(located, piece, leftover));
  const folded = fold(located, [...steps, ...judged, ...backdrops, ...leftover].filter(stands), new Set(leftover));
  const photos = displaced
    ? [...judgeWallpaper(located), ...[...located.boxes.keys()].flatMap((id) => judgeResizedPhoto(located, id))]
    : [];
  const findings = [
    ...folded,
    ...photos.filter(({ node }) => !folded.some((one) => one.type === 'image' && one.node === node)),
  ].filter(stands);
  const mismatch = findings.reduce(
    (sum, finding) => sum + finding.weight,
    displaced && findings.length ? layoutCost(located.chains, limits) : 0,
  );
  return { ...located, findings, mismatch };
}

/** The look at two identical images, in which there is nothing to find. */
export function matching(images: Omit<Pair, 'snapshot'>, snapshot: Snapshot = { nodes: [], lines: [], fonts: [] }): Look {
  const pair = { ...images, snapshot };
  const nodes = new Map(snapshot.nodes.map((node) => [node.id, node]));
  return {
    pair,
    limits: limitsFor(pair, [], true),
    nodes,
    pieces: [],
    chains: { x: [], y: [] },
    boxes: new Map(),
    findings: [],
    mismatch: 0,
    identical: true,
  };
}

/** The share of the page's text and pictures that is in the design; undefined where the page has none. */
export function likeness({ pieces }: Look): number | undefined {
  const telling = pieces.filter((piece) => piece.kind === 'text' || piece.kind === 'picture');
  const credit = (piece: Piece): number => (piece.words ? 1 : { identical: 1, closely: 1, roughly: 0.3, no: 0 }[piece.found]);
  return telling.length ? telling.reduce((sum, piece) => sum + credit(piece), 0) / telling.length : undefined;
}

export function unrelated({ page, design }: Pair, node: number): Finding {
  const rect = whole(page);
  return { type: 'unrelated', node, rect, offset: { x: 0, y: 0 }, weight: area(intersect(rect, whole(design))) };
}
