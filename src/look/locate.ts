import { area, gap, grow, intersect, shift, type Point, type Rect } from '../model/geometry.js';
import { identicalAt, levels, minus, plus } from '../pixels/raster.js';
import { search, template, type Match, type Template } from '../pixels/template.js';
import { partCrowdedLines } from './crowding.js';
import { measureInk } from './measure-ink.js';
import { lookalikeKey } from './pieces.js';
import { offsetAfter, recall } from './recall.js';
import { settleByInk } from './recolour.js';
import type { Pair, Piece } from './types.js';

/** The correlation from which a place holds the same thing, and from which it holds something like it. */
const CLOSE = 0.9;
const ROUGH = 0.62;
/** Fainter than this, a piece is covered, or blank. */
const MIN_CONTRAST = 5;
const STILL: Point = { x: 0, y: 0 };

type Placement = Pick<Piece, 'offset' | 'found'>;

/**
 * Finds each piece in the design, starting from where its neighbours were found. Pieces that occur once go first, so that
 * repeated ones, such as the ticks of a list, cannot be taken for each other. Blank pieces are left out of the result.
 */
export function locate(pair: Pair, all: Piece[]): Piece[] {
  const counts = new Map<string, number>();
  for (const piece of all) counts.set(lookalikeKey(piece), (counts.get(lookalikeKey(piece)) ?? 0) + 1);
  const distinct = (piece: Piece): boolean =>
    piece.kind === 'picture' ||
    (piece.kind === 'text' && counts.get(lookalikeKey(piece)) === 1 && piece.rect.width > piece.rect.height * 1.5);

  const blank = new Set<Piece>();
  const claims = new Claims();
  const misses = new Map<unknown, number>();
  const place = (piece: Piece, priors: Point[]): void => {
    // A font in which several lines were nowhere to be found is the wrong font, and not worth the wide searches.
    const group = piece.line?.font ?? piece.node.name;
    const effort =
      (misses.get(group) ?? 0) >= 2 || (misses.get('run') ?? 0) >= 12 || piece.kind === 'box' ? 2 : distinct(piece) ? 6 : 4;
    if (isInPlace(pair, piece, priors[0])) return settle(piece, group);
    const placement = find(pair, piece.rect, priors, windows(pair).slice(0, effort), (rect) => claims.isFree(rect));
    if (!placement) return void blank.add(piece);
    Object.assign(piece, placement);
    measureInk(pair, piece);
    if (isSure(piece) && distinct(piece)) preferSameWords(pair, piece);
    if (piece.ink && (piece.shape?.worst ?? 1) > 0.2) settleByInk(pair, piece, unique([piece.offset, ...priors.slice(0, 2)]));
    settle(piece, group);
  };
  const settle = (piece: Piece, group: unknown): void => {
    const sure = isSure(piece);
    for (const key of [group, 'run']) misses.set(key, sure ? 0 : (misses.get(key) ?? 0) + 1);
    if (sure && piece.kind === 'text') claims.add(shift(piece.rect, piece.offset));
  };

  let recent = [STILL];
  for (const piece of all.filter(distinct)) {
    place(piece, [recent[0], { x: 0, y: recent[0].y }, ...recent.slice(1), STILL]);
    if (isSure(piece)) recent = unique([piece.offset, ...recent]).slice(0, 3);
  }
  misses.delete('run');
  const settled = all.map((piece) => distinct(piece) && isSure(piece));
  all.forEach((piece, at) => {
    if (settled[at] || blank.has(piece)) return;
    const priors = neighbours(all, settled, at).map((other) => other.offset);
    if (!distinct(piece)) place(piece, [...priors, { x: 0, y: priors[0]?.y ?? 0 }, STILL]);
    // A wrong word may have been taken for part of a later line, which has claimed its place since.
    else if (piece.found === 'no' || (piece.line && !claims.isFree(shift(piece.rect, piece.offset))))
      measureInk(
        pair,
        Object.assign(
          piece,
          { shape: undefined },
          find(pair, piece.rect, [...priors, STILL], windows(pair).slice(0, 1), (rect) => claims.isFree(rect)),
        ),
      );
    settled[at] = isSure(piece) && piece.kind !== 'box';
  });
  const pieces = all.filter((piece) => !blank.has(piece));
  partCrowdedLines(pair, pieces);
  return pieces;
}

/** Most lines are just where their neighbour suggests. Measuring them there says so, and is needed anyway. */
function isInPlace(pair: Pair, piece: Piece, offset: Point): boolean {
  if (piece.kind !== 'text' || identicalAt(pair.page, pair.design, piece.rect, offset)) return false;
  const trial: Piece = { ...piece, offset, found: 'closely' };
  measureInk(pair, trial);
  const { shape, ink } = trial;
  const fits =
    shape &&
    ink &&
    shape.worst < 0.15 &&
    ink.cover > 8 &&
    levels(minus(ink.ink, ink.background)) > 4 * MIN_CONTRAST &&
    // Any shape fits where the design is blank in the colour of the ink.
    levels(minus(plus(ink.ink, ink.inkDelta), plus(ink.background, ink.backgroundDelta))) > 4 * MIN_CONTRAST &&
    Math.abs(ink.mass) < 0.5;
  if (!fits || Math.hypot(shape.offset.x - offset.x, shape.offset.y - offset.y) > 0.6) return false;
  Object.assign(piece, trial);
  return true;
}

/** Rows that differ in a digit or two all fit each other, so a fit that is bad in one spot is checked against the rows around. */
function preferSameWords(pair: Pair, piece: Piece): void {
  if (!piece.shape || piece.shape.worst < 0.3) return;
  for (const { offset, score } of search(template(pair.page, piece.rect), pair.design, piece.offset, { x: 24, y: 240 }).slice(
    0,
    6,
  )) {
    const rival: Piece = {
      ...piece,
      offset,
      found: identicalAt(pair.page, pair.design, piece.rect, offset) ? 'identical' : 'closely',
      shape: undefined,
      ink: undefined,
    };
    if (score >= CLOSE) measureInk(pair, rival);
    if (score >= CLOSE && (rival.shape?.worst ?? 0) < 0.2) return void Object.assign(piece, rival);
  }
}

export function isSure({ found }: Pick<Piece, 'found'>): boolean {
  return found === 'identical' || found === 'closely';
}

/** Whether a piece, or some of its words, has a place in the design. */
export function isPlaced({ found, words }: Piece): boolean {
  return found !== 'no' || !!words;
}

/** The settled pieces around one in document order, the nearest on the page first. */
function neighbours(all: Piece[], settled: boolean[], at: number): Piece[] {
  const near: Piece[] = [];
  for (const direction of [-1, 1]) {
    for (let other = at + direction, left = 2, steps = 200; left && steps-- && all[other]; other += direction) {
      if (settled[other] && left--) near.push(all[other]);
    }
  }
  return near.sort((a, b) => gap(a.rect, all[at].rect) - gap(b.rect, all[at].rect));
}

/** Ever wider searches: a nudge, a shift, along the row, down the column, across the section, down the page. */
function windows({ design }: Pair): Point[] {
  return [
    { x: 12, y: 12 },
    { x: 100, y: 48 },
    { x: design.width, y: 16 },
    { x: 48, y: 240 },
    { x: design.width / 2, y: 130 },
    { x: 10, y: 4000 },
  ].map(({ x, y }) => ({ x: Math.round(x), y }));
}

function unique(points: Point[]): Point[] {
  return points.filter((point, at) => points.findIndex((other) => other.x === point.x && other.y === point.y) === at);
}

/** Where the design has `rect` of the page; undefined where the page is blank there. */
export function find(
  pair: Pair,
  rect: Rect,
  hints: Point[],
  reaches: Point[],
  isFree: (rect: Rect) => boolean,
): Placement | undefined {
  const { page, design } = pair;
  const priors = unique(hints);
  const same = (offset: Point): boolean => identicalAt(page, design, rect, offset);
  // A patch that equals itself moved along is blank, and would be "identical" anywhere.
  if (identicalAt(page, page, { ...rect, width: rect.width - 1, height: rect.height - 1 }, { x: 1, y: 1 })) return undefined;
  if (same(priors[0]) && isFree(shift(rect, priors[0]))) return { offset: priors[0], found: 'identical' };
  const pattern: Template = template(page, rect);
  const isPicture = Math.min(rect.width, rect.height) > 64;
  if (pattern.contrast < MIN_CONTRAST) return undefined;

  const away = ({ offset }: Match): number =>
    Math.min(...priors.slice(0, 2).map((prior) => Math.hypot(offset.x - prior.x, offset.y - prior.y)));
  const merit = (match: Match): number => match.score - (isPicture ? 0.002 : 0.012) * Math.log2(1 + away(match));
  const matchesAt = (around: Point, reach: Point): Match[] => {
    const scan = (): Match[] => search(pattern, design, around, reach);
    // A search of a few places is quicker than recalling it.
    if (reach.x * reach.y < 200) return scan();
    return recall(pair, { rect, offset: around, question: `search ${reach.x} ${reach.y}` }, scan, (matches, by) =>
      matches.map(({ offset, score }) => ({ offset: offsetAfter(offset, by), score })),
    );
  };
  let best: Match | undefined;
  const consider = (around: Point, reach: Point): void => {
    for (const match of matchesAt(around, reach)) {
      // Far from where it should be, only a close likeness counts.
      const needed = away(match) <= 16 ? ROUGH : away(match) <= 100 ? 0.8 : CLOSE;
      if (match.score >= needed && (!best || merit(match) > merit(best)) && isFree(shift(rect, match.offset))) best = match;
    }
  };
  const score = (): number => best?.score ?? 0;
  for (const prior of priors) if (score() < CLOSE) consider(prior, { x: 1, y: 1 });
  // The best place in so small a window may lie on the slope of a better one.
  if (best && !priors.some((prior) => prior.x === best?.offset.x && prior.y === best.offset.y))
    consider(best.offset, { x: 1, y: 1 });
  for (const [at, reach] of reaches.entries()) {
    if (score() >= (at < 2 ? CLOSE : 0.78)) break;
    for (const prior of priors.slice(0, at < 2 ? 2 : 1)) consider(prior, reach);
  }
  // A smooth picture fits well for some way around its place, and a window may have ended on that slope.
  for (let climbs = isPicture ? 8 : 0; climbs > 0 && best && best.score < 0.995; climbs--) {
    const from = best;
    consider(from.offset, { x: 6, y: 6 });
    if (best === from) break;
  }
  if (!best) return { offset: priors[0], found: 'no' };
  return { offset: best.offset, found: same(best.offset) ? 'identical' : best.score >= CLOSE ? 'closely' : 'roughly' };
}

/** The parts of the design that some line of text has been found to be. */
class Claims {
  private readonly bands = new Map<number, Rect[]>();

  add(rect: Rect): void {
    const band = Math.floor((rect.y + rect.height / 2) / 32);
    this.bands.set(band, [...(this.bands.get(band) ?? []), grow(rect, -1)]);
  }

  isFree(rect: Rect): boolean {
    const band = Math.floor((rect.y + rect.height / 2) / 32);
    return [band - 1, band, band + 1].every((near) =>
      (this.bands.get(near) ?? []).every((claim) => area(intersect(claim, rect)) < area(rect) * 0.6),
    );
  }
}
