import { contains, grow, intersect, overlaps, snap, whole } from '../model/geometry.js';
import type { PageNode } from '../model/snapshot.js';
import type { Cluster } from '../pixels/clusters.js';
import { parseColour } from '../pixels/colour.js';
import { strongest } from '../pixels/ink.js';
import { levels, minus, rgbAt } from '../pixels/raster.js';
import { classify } from './classify.js';
import { judgeInk } from './judge-ink.js';
import { measureInk } from './measure-ink.js';
import { ownerOf, type Sample } from './owners.js';
import type { Finding, Located, Part, Piece } from './types.js';

/** Says whose pixels a cluster's are, and how they differ. A cluster can hold several findings. */
export function attribute(look: Located, cluster: Cluster): Finding[] {
  const { page, design, snapshot } = look.pair;
  const nearby = snapshot.nodes.filter((node) => overlaps(grow(node.visible, 4), cluster.rect));
  const glyph = pseudoGlyph(look, nearby, cluster);
  if (glyph) return glyph;
  const painters = nearby.flatMap((node) => {
    const fill = parseColour(node.fill);
    return (fill ?? node.borders ?? node.backgroundImage ?? node.content ?? node.outline)
      ? { node, fill, box: snap(node.visible) }
      : [];
  });
  painters.reverse();
  const groups = new Map<string, { node: PageNode; part: Part; samples: Sample[] }>();
  for (const { x, y, offset } of cluster.samples) {
    const sample = { x, y, offset, page: rgbAt(page, x, y), design: rgbAt(design, x + offset.x, y + offset.y) };
    const owner = ownerOf(look, painters, sample) ?? { node: snapshot.nodes[0], part: 'fill' as const };
    const key = `${owner.node.id} ${owner.part}`;
    groups.getOrInsertComputed(key, () => ({ ...owner, samples: [] })).samples.push(sample);
  }
  const largest = Math.max(...[...groups.values()].map((group) => group.samples.length));
  const findings = [...groups.values()]
    .filter((group) => group.samples.length >= Math.min(largest / 4, 6))
    .flatMap(({ node, part, samples }) => classify(look, nearby, node, part, samples, cluster));
  // The rim of a recoloured shape blends into its surroundings, and is no finding of its own.
  const colours = findings.filter((finding) => finding.type === 'colour');
  const isRim = (one: Finding, other: Finding): boolean =>
    contains(grow(other.rect, 6), one.rect) &&
    (one.type !== 'colour' || (one.weight < other.weight / 4 && Math.min(one.rect.width, one.rect.height) <= 7));
  return findings.filter((one) => !colours.some((other) => isRim(one, other)));
}

/** A glyph in a pseudo-element has no box that can be read, so the cluster stands in for it. */
function pseudoGlyph(
  { pair, limits }: Located,
  nearby: PageNode[],
  { rect, samples: [{ offset }] }: Cluster,
): Finding[] | undefined {
  const hosts = nearby.filter(
    (node) => node.approximate && node.ink && node.name.includes('::') && !node.content && contains(grow(node.rect, 2), rect),
  );
  const leading = (host: PageNode): boolean => rect.x + rect.width / 2 < host.rect.x + host.rect.width / 2;
  const node = hosts.findLast((host) => host.name.endsWith('before') === leading(host)) ?? hosts.at(-1);
  if (!node || rect.height > 64 || rect.width > rect.height * 20 || !parseColour(node.ink)?.alpha) return undefined;
  const piece: Piece = {
    kind: 'icon',
    node,
    rect: intersect(grow(rect, 2), whole(pair.page)),
    order: 0,
    offset,
    found: 'closely',
  };
  measureInk(pair, piece);
  const findings = (piece.ink?.cover ?? 0) > 3 ? judgeInk(pair, piece, limits) : [];
  // Other shapes are the glyph's only where the page shows its colour.
  const { ink } = piece;
  const shows = ink && levels(minus(strongest(pair.page, piece.rect, ink.background), ink.ink)) <= 12;
  return findings[0]?.type === 'colour' || (findings.length && shows) ? findings : undefined;
}
