import { bottom, fromEdges, grow, intersect, right, shift, whole, type Rect } from '../../model/geometry.js';
import { backgroundOf } from '../../pixels/ink.js';
import { levels, minus, rgbAt, type Raster, type Rgb } from '../../pixels/raster.js';
import { px, restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

/** The box of the ink around `seed`, grown until a clear margin surrounds it. */
function inkBounds(raster: Raster, seed: Rect, background: Rgb, contrast: number): Rect | undefined {
  const limit = intersect(grow(seed, Math.max(seed.width, seed.height)), whole(raster));
  let [room, found] = [intersect(seed, limit), undefined as Rect | undefined];
  for (let round = 0; round < 30; round++) {
    let [left, top, end, foot] = [Infinity, Infinity, 0, 0];
    for (let y = room.y; y < bottom(room); y++) {
      for (let x = room.x; x < right(room); x++) {
        if (levels(minus(rgbAt(raster, x, y), background)) > contrast / 2)
          [left, top, end, foot] = [Math.min(left, x), Math.min(top, y), Math.max(end, x + 1), y + 1];
      }
    }
    if (!end) return undefined;
    const next = fromEdges(left, top, end, foot);
    if (next.width === found?.width && next.height === found.height) break;
    [found, room] = [next, intersect(grow(next, 2), limit)];
  }
  return found;
}

/** An icon with the same proportions at another size. */
export const iconSize: FixKind = {
  async *propose({ look, finding, lab }) {
    const piece =
      finding.type === 'image' ? look.pieces.find((one) => one.kind === 'icon' && one.node.id === finding.node) : undefined;
    if (!piece?.ink || piece.node.content === 'field') return;
    const { page, design } = look.pair;
    const background = backgroundOf(page, piece.rect);
    const contrast = levels(minus(piece.ink.ink, background));
    const [here, there] = [
      inkBounds(page, piece.rect, background, contrast),
      inkBounds(design, shift(piece.rect, piece.offset), background, contrast),
    ];
    if (!here || !there) return;
    const [across, down] = [there.width / here.width, there.height / here.height];
    const noise = 1.5 / Math.min(here.width, here.height);
    // Where the two are close enough to be laid over each other, the drift along the icon is the finer measure.
    const drift = piece.found === 'closely' && Math.abs(piece.shape?.drift ?? 0) > 0.4 ? (piece.shape?.drift ?? 0) : 0;
    const factor = drift ? 1 + drift / piece.rect.width : here.width > here.height ? across : down;
    if (Math.abs(across - down) > noise + 0.05 || Math.abs(factor - 1) < (drift ? 0.005 : 0.03)) return;
    for (const property of piece.node.name.includes('::') ? ['font-size'] : ['width', 'height']) {
      const [from] = await lab.styles([[piece.node.id, property]]);
      const to = parseFloat(from) * factor;
      const accepts = ({ missing }: { missing: boolean }): boolean => !missing || piece.node.name.includes('::');
      yield restyle(lab, {
        kind: 'size',
        node: piece.node.id,
        property,
        label: property,
        from,
        to: px(to),
        slack: (to * (drift ? 1.2 : 2.5)) / Math.max(there.width, there.height),
        peers: [],
        accepts,
        isCurrent: () => true,
      });
    }
  },
};
