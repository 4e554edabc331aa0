import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Point, Rect, Size } from '../../src/model/geometry.js';

/** The margin around the image inside a pane. */
export const GUTTER_PX = 20;
const MAX_ZOOM = 16;
/** What is shown around a revealed rectangle, in image px. */
const SURROUNDINGS_PX = 240;

export interface Camera {
  /** Holds the panes, which scroll together. */
  frame: RefObject<HTMLDivElement | null>;
  zoom: number;
  /** Keeps the point under `anchor`, by default the pane's middle, in place. */
  zoomTo: (zoom: number | 'fit', anchor?: Point) => void;
  /** Brings a rectangle of the image into view, and zooms to it unless the user has set a zoom. */
  reveal: (rect: Rect) => void;
  paneEvents: {
    onScroll: (event: Event) => void;
    onWheel: (event: WheelEvent) => void;
    onPointerMove: (event: PointerEvent) => void;
  };
}

const scrollOf = (pane: HTMLElement): string => `${pane.scrollLeft},${pane.scrollTop}`;

/** One zoom and one scroll position for all panes. They scroll natively, so touch, keys and scroll bars work. */
export function useCamera(image: Size, paneCount: number): Camera {
  const frame = useRef<HTMLDivElement>(null);
  const [paneWidth, setPaneWidth] = useState(0);
  const [chosen, setChosen] = useState<number | 'fit' | Size>('fit');
  const fit = Math.min(2, Math.max(1, paneWidth - 2 * GUTTER_PX) / image.width);
  const closeUp = ({ width, height }: Size): number =>
    Math.max(fit, Math.min(1, paneWidth / (Math.max(width, height) + SURROUNDINGS_PX)));
  const zoom = chosen === 'fit' ? fit : typeof chosen === 'number' ? chosen : closeUp(chosen);
  // The image point that stays under a pane point when the zoom or the layout changes.
  const pinned = useRef<{ image: Point; pane: Point }>({ image: { x: 0, y: 0 }, pane: { x: GUTTER_PX, y: GUTTER_PX } });
  const followers = useRef(new Map<HTMLElement, string>());
  const panes = (): HTMLElement[] => [...(frame.current?.querySelectorAll<HTMLElement>('.pane') ?? [])];

  const pin = (pane: HTMLElement, at: Point): void => {
    const point = { x: (pane.scrollLeft + at.x - GUTTER_PX) / zoom, y: (pane.scrollTop + at.y - GUTTER_PX) / zoom };
    pinned.current = { image: point, pane: at };
  };
  const restore = (): void => {
    const { image: point, pane: at } = pinned.current;
    for (const pane of panes()) pane.scrollTo(point.x * zoom + GUTTER_PX - at.x, point.y * zoom + GUTTER_PX - at.y);
  };
  const middle = (pane: HTMLElement): Point => ({ x: pane.clientWidth / 2, y: pane.clientHeight / 2 });

  useLayoutEffect(() => {
    const [pane] = panes();
    const observer = new ResizeObserver(() => setPaneWidth(pane.clientWidth));
    observer.observe(pane);
    setPaneWidth(pane.clientWidth);
    return () => observer.disconnect();
  }, [paneCount]);
  useLayoutEffect(restore, [zoom, paneCount]);

  const zoomTo: Camera['zoomTo'] = (next, anchor) => {
    const [pane] = panes();
    pin(pane, anchor ?? middle(pane));
    setChosen(next === 'fit' ? next : Math.min(MAX_ZOOM, Math.max(Math.min(fit, 1) / 4, next)));
  };

  return {
    frame,
    zoom,
    zoomTo,
    reveal: (rect) => {
      const [pane] = panes();
      // Of a tall rectangle, the top, where its number is.
      const y = rect.y + Math.min(rect.height, pane.clientHeight / zoom / 2) / 2;
      pinned.current = { image: { x: rect.x + rect.width / 2, y }, pane: middle(pane) };
      restore();
      if (typeof chosen !== 'number') setChosen(rect);
    },
    paneEvents: {
      onScroll: ({ currentTarget }) => {
        const moved = currentTarget as HTMLElement;
        // A follower's own event comes a frame late, and would pull the leader back.
        if (followers.current.get(moved) === scrollOf(moved)) return;
        followers.current.clear();
        pin(moved, { x: GUTTER_PX, y: GUTTER_PX });
        for (const pane of panes().filter((other) => other !== moved)) {
          pane.scrollTo(moved.scrollLeft, moved.scrollTop);
          followers.current.set(pane, scrollOf(pane));
        }
      },
      // A pinch on a trackpad arrives as a wheel event with ctrlKey.
      onWheel: (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
        const step = Math.max(-30, Math.min(30, event.deltaY));
        zoomTo(zoom * Math.exp(-step / 100), { x: event.clientX - left, y: event.clientY - top });
      },
      onPointerMove: (event) => {
        if (event.pointerType !== 'mouse' || event.buttons !== 1 || event.target === event.currentTarget) return;
        (event.currentTarget as HTMLElement).scrollBy(-event.movementX, -event.movementY);
      },
    },
  };
}
