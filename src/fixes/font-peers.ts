import { isSure } from '../look/locate.js';
import type { Look, Piece } from '../look/types.js';
import { memoByObject } from '../model/memo.js';
import type { Font } from '../model/snapshot.js';
import { specimenOf } from './specimen.js';
import type { Lab } from './types.js';

/** Of the other fonts that are wrong, this many are drawn with the change. */
const MAX_DRAWN = 8;
/** Above this, a drawing does not show the design's font. Text that has the same font today needs only to come nearer. */
const MAX_MISFIT = { other: 0.4, same: 0.7 };
const RIGHT_AS_IT_IS = -0.5;

/** How well a line fits the design in each font that it has been drawn in. */
const misfitsOf = memoByObject<Piece, Map<string, Promise<number>>>(() => new Map());

/**
 * For each node with text, whether the design wants the change that `piece` needs there too: 1 for yes, below 0 for no. In a first
 * attempt at a design most fonts are wrong, each in its own way, so text in another font is drawn with the change to see.
 */
export async function fontVerdicts(
  lab: Lab,
  look: Look,
  piece: Piece,
  change: (font: Font) => Font,
): Promise<Map<number, number>> {
  const { level } = look.limits;
  const lines = look.pieces.filter((one) => one.line);
  const changed = new Set(
    look.findings.flatMap((one) => (one.type === 'glyphs' || (one.type === 'colour' && one.piece) ? one.node : [])),
  );
  // Short text may be as wrong and yet within the limits.
  const leans = ({ line, ink }: Piece): boolean =>
    line?.font === piece.line?.font && (ink?.mass ?? 0) / (piece.ink?.mass ?? 1) > 0.5;
  const troubled = new Set(
    lines
      .filter((one) => !isSure(one) || (level !== 'exact' && (one.node.name === piece.node.name || leans(one))))
      .map((one) => one.node.id),
  );
  const verdicts = new Map(lines.map(({ node: { id } }) => [id, changed.has(id) ? 1 : troubled.has(id) ? 0 : RIGHT_AS_IT_IS]));

  const roleOf = ({ node, line }: Piece): string => `${line?.font} ${node.name} ${look.nodes.get(node.parent)?.name}`;
  const isAlike = ([{ line }]: Piece[]): boolean => line?.font === piece.line?.font;
  const unlike = lines.filter((one) => changed.has(one.node.id) && roleOf(one) !== roleOf(piece));
  const groups = [...Map.groupBy(unlike, roleOf).values()].sort(
    (a, b) => Number(isAlike(b)) - Number(isAlike(a)) || b.length - a.length,
  );
  let agreeing = 0;
  for (const [at, group] of groups.entries()) {
    const agrees =
      at < MAX_DRAWN
        ? await wants(lab, look, group, change, MAX_MISFIT[isAlike(group) ? 'same' : 'other'])
        : agreeing > MAX_DRAWN / 2;
    if (agrees) agreeing++;
    else for (const { node } of group) verdicts.set(node.id, level === 'lossy' ? RIGHT_AS_IT_IS / 2 : 0);
  }
  return verdicts;
}

async function wants(lab: Lab, look: Look, lines: Piece[], change: (font: Font) => Font, limit: number): Promise<boolean> {
  const piece = lines.find(({ rect }) => rect.width > 60) ?? lines[0];
  const own = look.pair.snapshot.fonts[piece.line?.font ?? -1];
  const misfitIn = (font: Font): Promise<number> =>
    misfitsOf(piece).getOrInsertComputed(JSON.stringify(font), async () => {
      const guesses = await (await specimenOf(lab, look, piece))?.seek([font]);
      return Math.min(...(guesses ?? []).map(({ misfit }) => misfit));
    });
  const changed = await misfitIn(change(own));
  return changed < limit && changed < (await misfitIn(own));
}
