import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { shift, type Rect, type Size } from '../../src/model/geometry.js';
import type { CaptureInfo, Region } from '../../src/model/report.js';
import type { Check } from '../../src/report/schema.js';
import { IMAGE_LABELS, outlinesIn, type Side } from './boxes.js';
import { GUTTER_PX, useCamera } from './camera.js';
import { Icon } from './icon.js';
import { useKeys } from './keys.js';
import type { Amend } from './route.js';

const MODES = { side: 'Side by side', slider: 'Slider', onion: 'Onion skin', flicker: 'Flicker', difference: 'Difference' };
const ZOOM_STEP = 1.5;

interface Props {
  check: Check;
  capture: CaptureInfo;
  mode: string | undefined;
  selected: Region | undefined;
  amend: Amend;
}

export function Viewer({ check, capture: { size, designSize, origin }, mode: asked = '', selected, amend }: Props): JSX.Element {
  const mode = Object.hasOwn(MODES, asked) ? (asked as keyof typeof MODES) : 'side';
  const [after, setAfter] = useState(false);
  const [marks, setMarks] = useState(true);
  const [mix, setMix] = useState(50);
  const extent = { width: Math.max(size.width, designSize.width), height: Math.max(size.height, designSize.height) };
  const { frame, zoom, zoomTo, reveal, paneEvents } = useCamera(extent, mode === 'side' ? 2 : 1);
  const canPatch = !!check.artifacts.patched && mode !== 'difference';
  const page = after && canPatch ? 'patched' : 'actual';
  const inImage = (rect: Rect): Rect => shift(rect, { x: -origin.x, y: -origin.y });
  const place = (rect: Rect): Record<string, string> => {
    const { x, y, width, height } = inImage(rect);
    return { left: `${x * zoom}px`, top: `${y * zoom}px`, width: `${width * zoom}px`, height: `${height * zoom}px` };
  };

  useLayoutEffect(() => selected && reveal(inImage(outlinesIn('actual', selected)[0])), [selected]);
  useKeys({
    ...Object.fromEntries(Object.keys(MODES).map((name, index) => [index + 1, () => amend({ mode: name })])),
    '+': () => zoomTo(zoom * ZOOM_STEP),
    '=': () => zoomTo(zoom * ZOOM_STEP),
    '-': () => zoomTo(zoom / ZOOM_STEP),
    '0': () => zoomTo('fit'),
    a: () => setAfter(!after),
    r: () => setMarks(!marks),
  });

  const image = (name: Side | 'diff'): JSX.Element => (
    <img src={check.artifacts[name]} alt={name === 'diff' ? 'Differing pixels' : IMAGE_LABELS[name]} draggable={false} />
  );
  const outlines = (side: Side, region: Region): JSX.Element[] =>
    outlinesIn(side, region).map((box, index) => (
      <div class="region" aria-current={region === selected} style={place(box)}>
        {index === 0 && (
          <button
            type="button"
            class="badge"
            title={region.summary}
            aria-label={`Show difference ${region.id}`}
            onClick={() => amend({ region: String(region.id) })}
          >
            {region.id}
          </button>
        )}
      </div>
    ));
  const pane = (side: Side, labels: string[], layers: ComponentChildren): JSX.Element => (
    <div class="pane-wrap">
      <div class="pane-labels">
        {labels.map((label) => (
          <span>{label}</span>
        ))}
      </div>
      <div class="pane" tabIndex={0} role="group" aria-label={labels.join(' and ')} {...paneEvents}>
        <div class="stage" style={{ width: `${extent.width * zoom}px`, height: `${extent.height * zoom}px` }}>
          {layers}
          {marks && check.regions.map((region) => outlines(side, region))}
        </div>
      </div>
    </div>
  );
  const stacked = [image(page), <div class="top-layer">{image('expected')}</div>, mode === 'slider' && <Divider move={setMix} />];

  return (
    <section class="viewer" aria-label="Images">
      <div class="toolbar">
        <div class="segments" role="group" aria-label="View">
          {Object.entries(MODES).map(([name, label]) => (
            <button type="button" aria-pressed={mode === name} onClick={() => amend({ mode: name })}>
              {label}
            </button>
          ))}
        </div>
        {(mode === 'slider' || mode === 'onion') && (
          <input
            type="range"
            aria-label="Share of the design"
            value={mix}
            onInput={(event) => setMix(event.currentTarget.valueAsNumber)}
          />
        )}
        <span class="spacer" />
        {canPatch && <Toggle label="After fixes" on={after} set={setAfter} />}
        <Toggle label="Regions" on={marks} set={setMarks} />
        <div class="segments" role="group" aria-label="Zoom">
          <button type="button" aria-label="Zoom out" onClick={() => zoomTo(zoom / ZOOM_STEP)}>
            <Icon name="minus" />
          </button>
          <button type="button" class="zoom" title="Fit, or actual size" onClick={() => zoomTo(zoom === 1 ? 'fit' : 1)}>
            {Math.round(zoom * 100)}%
          </button>
          <button type="button" aria-label="Zoom in" onClick={() => zoomTo(zoom * ZOOM_STEP)}>
            <Icon name="plus" />
          </button>
        </div>
      </div>
      <div
        ref={frame}
        class={`panes ${mode} ${shapeOf(extent)}${zoom >= 2 ? ' pixels' : ''}`}
        style={{ '--zoom': zoom, '--mix': `${mix}%`, '--gutter': `${GUTTER_PX}px` }}
      >
        {mode === 'side' && pane('expected', ['Design'], image('expected'))}
        {mode === 'side' || mode === 'difference'
          ? pane(page, [mode === 'side' ? IMAGE_LABELS[page] : 'Differing pixels'], image(mode === 'side' ? page : 'diff'))
          : pane(page, ['Design', IMAGE_LABELS[page]], stacked)}
      </div>
    </section>
  );
}

/** Decides whether two panes stand beside or above each other. */
function shapeOf({ width, height }: Size): string {
  return width > 2 * height ? 'strip' : width > height ? 'landscape' : 'portrait';
}

function Toggle({ label, on, set }: { label: string; on: boolean; set: (on: boolean) => void }): JSX.Element {
  return (
    <label class="toggle">
      <input type="checkbox" role="switch" checked={on} onChange={() => set(!on)} />
      {label}
    </label>
  );
}

/** The slider's handle for a pointer. The toolbar's range does the same for a keyboard. */
function Divider({ move }: { move: (percent: number) => void }): JSX.Element {
  const drag = (event: PointerEvent): void => {
    const handle = event.currentTarget as HTMLElement;
    if (!handle.hasPointerCapture(event.pointerId) || !handle.parentElement) return;
    event.stopPropagation();
    const { left, width } = handle.parentElement.getBoundingClientRect();
    move(Math.max(0, Math.min(100, ((event.clientX - left) / width) * 100)));
  };
  return (
    <div class="divider" onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)} onPointerMove={drag}>
      <span>
        <Icon name="drag" />
      </span>
    </div>
  );
}
