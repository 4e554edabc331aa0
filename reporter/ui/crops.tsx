import type { JSX } from 'preact';
import { union, type Point, type Rect } from '../../src/model/geometry.js';
import type { Region } from '../../src/model/report.js';
import type { Check } from '../../src/report/schema.js';

const PADDING_PX = 12;
/** The boxes of a small shift share one window, so that it shows. Otherwise each crop follows its own box. */
const NEAR_PX = 48;
/** A window wider than this, relative to its height, gets a row to itself. */
const WIDE = 2.6;

export const IMAGE_LABELS = { expected: 'Design', actual: 'Page', patched: 'After fix' };
export type Side = keyof typeof IMAGE_LABELS;

export function boxIn(side: Side, region: Region): Rect {
  const { x, y, width, height } = side === 'actual' ? region : (side === 'patched' && region.patchedBox) || region.designBox;
  return { x, y, width, height };
}

export function Crops({ check, region, fixed }: { check: Check; region: Region; fixed: boolean }): JSX.Element | null {
  const sides = (['expected', 'actual', 'patched'] as const).filter(
    (side) => check.artifacts[side] && (fixed || side !== 'patched'),
  );
  if (!check.capture || !sides.length) return null;
  const { origin } = check.capture;
  const boxes = sides.map((side) => boxIn(side, region));
  const shifted = region.kind === 'spacing' || region.kind === 'size';
  const near = shifted && boxes.every((box) => Math.abs(box.x - region.x) <= NEAR_PX && Math.abs(box.y - region.y) <= NEAR_PX);
  const shown = near ? boxes.map(() => union(boxes)) : boxes;
  const tallest = Math.max(...shown.map((box) => box.height)) + 2 * PADDING_PX;
  const width = Math.max(72, tallest * 0.8, ...shown.map((box) => box.width + 2 * PADDING_PX));
  const height = Math.max(tallest, width / 10);
  const wide = width / height > WIDE && width > 200;
  const corner = (box: Rect): Point => ({ x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2 });

  return (
    <div class={wide ? 'crops wide' : 'crops'}>
      {sides.map((side, index) => {
        const { x, y } = corner(shown[index]);
        return (
          <figure>
            <figcaption>{IMAGE_LABELS[side]}</figcaption>
            <svg
              viewBox={`${x} ${y} ${width} ${height}`}
              role="img"
              aria-label={`${IMAGE_LABELS[side]}, difference ${region.id}`}
            >
              <image href={check.artifacts[side]} x={origin.x} y={origin.y} />
            </svg>
          </figure>
        );
      })}
    </div>
  );
}
