import type { JSX } from 'preact';

const PATHS = {
  failed: 'M4.5 4.5l7 7m0-7l-7 7',
  error: 'M8 3.5v5.5m0 3v.2',
  flaky: 'M3 9.5c1.5-5 3.5-3.5 5-1.5s3.5 3.5 5-1.5',
  passed: 'M3.5 8.5l3 3 6-7',
  left: 'M10 3L5 8l5 5',
  up: 'M3 10l5-5 5 5',
  down: 'M3 6l5 5 5-5',
  plus: 'M3 8h10M8 3v10',
  minus: 'M3 8h10',
  copy: 'M6 6h7.5v7.5H6zM3 10.5h-.5v-8h8V3',
  theme: 'M8 2a6 6 0 100 12A6 6 0 008 2v12M8 4.5h4.5M8 8h6M8 11.5h4.5',
  keyboard: 'M1.5 4h13v8.5h-13zM4.5 7h.1M8 7h.1M11.5 7h.1M5.5 10h5',
  drag: 'M5.5 5l-3 3 3 3M10.5 5l3 3-3 3',
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
