import type { JSX } from 'preact';
import type { Region } from '../../src/model/report.js';
import type { Check } from '../../src/report/schema.js';
import { cropWindows, IMAGE_LABELS } from './boxes.js';

export function Crops({ check, region, fixed }: { check: Check; region: Region; fixed: boolean }): JSX.Element | null {
  const sides = (['expected', 'actual', 'patched'] as const).filter(
    (side) => check.artifacts[side] && (fixed || side !== 'patched'),
  );
  if (!check.capture || !sides.length) return null;
  const { origin } = check.capture;
  const windows = cropWindows(sides, region);
  const { width, height } = windows[0];
  // Three of these in a row would be too small to read.
  const wide = width > 240 && width > 2.6 * height;

  return (
    <div class={wide ? 'crops wide' : 'crops'}>
      {sides.map((side, index) => (
        <figure>
          <figcaption>{IMAGE_LABELS[side]}</figcaption>
          <svg
            viewBox={`${windows[index].x} ${windows[index].y} ${width} ${height}`}
            role="img"
            aria-label={`${IMAGE_LABELS[side]}, difference ${region.id}`}
          >
            <image href={check.artifacts[side]} x={origin.x} y={origin.y} />
          </svg>
        </figure>
      ))}
    </div>
  );
}
