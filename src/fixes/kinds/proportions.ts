import type { Finding } from '../../look/types.js';
import { grow, overlaps } from '../../model/geometry.js';
import type { PageNode } from '../../model/snapshot.js';
import { guessSize, restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

const MAX_DOT_PX = 48;

/** The ratio of width to height that a box seems meant to have, where it has another. */
function meantRatio({ rect: { width, height }, radii, approximate, ownRatio }: PageNode): number | undefined {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const isOval = !approximate && long <= MAX_DOT_PX && long - short >= 2 && Math.min(...(radii ?? [0])) >= short / 2;
  return ownRatio ?? (isOval ? 1 : undefined);
}

function concerns(finding: Finding, { id, rect, ownRatio }: PageNode): boolean {
  if (finding.type === 'step') return !!ownRatio && [finding.node, finding.before?.node].includes(id);
  const long = Math.max(rect.width, rect.height);
  const room = grow(rect, ownRatio ? Math.abs(rect.width - rect.height) / 2 + 2 : 2);
  return Math.max(finding.rect.width, finding.rect.height) <= Math.max(MAX_DOT_PX, long + 4) && overlaps(room, finding.rect);
}

/**
 * A small dot has no straight side to be measured by, and a squeezed drawing looks like nothing in the design. Where something
 * differs at one, each side is tried at the length that restores its proportions.
 */
export const proportions: FixKind = {
  async *propose({ look, finding, lab }) {
    if (finding.type === 'glyphs') return;
    const node = look.pair.snapshot.nodes.findLast((one) => meantRatio(one) && concerns(finding, one));
    const ratio = node && meantRatio(node);
    if (!ratio) return;
    const [width, height] = await lab.styles(['width', 'height'].map((property) => [node.id, property]));
    const changes = [
      { property: 'width', from: width, to: parseFloat(height) * ratio },
      { property: 'height', from: height, to: parseFloat(width) / ratio },
    ];
    for (const { property, from, to } of changes.sort((a, b) => parseFloat(b.from) - parseFloat(a.from)))
      yield restyle(lab, guessSize(node.id, property, from, to, ratio === 1 ? 0 : 0.5));
  },
};
