import { grow, snap, type Rect } from '../model/geometry.js';
import type { PageFacts, Sides } from '../model/snapshot.js';
import { adoptCss, allRoots, documentRect, holdScroll, queryAll, sleep, undoAll, type Undo } from './dom.js';
import { stabilisers } from './stabilisers/index.js';
import { fontFaces } from './stabilisers/load-fonts.js';
import type { Scene, Wait } from './stabilisers/stabiliser.js';

/** Everything to put back when the check ends. */
export const undos: Undo[] = [];
export const scene: Scene = { roots: [document], target: null, fullPage: true };

let mutations = 0;
const observer = new MutationObserver((records) => (mutations += records.length));

export function setTarget(target: Element): void {
  scene.target = target;
}

let withOverflow = false;

/** Whether what overflows the viewport sideways is compared too. */
export function includeOverflow(include: boolean): void {
  withOverflow = include;
}

export function addCss(css: string): void {
  undos.push(adoptCss(allRoots(), css));
}

/** A change of viewport can move the page, so its place is noted first. */
export function keepScroll(): void {
  undos.push(holdScroll());
}

/** Stills the page and waits, for at most `waitMs`, for what it is loading. */
export async function settle(fullPage: boolean, waitMs: number): Promise<PageFacts> {
  Object.assign(scene, { roots: allRoots(), fullPage });
  const apply = (): Wait[] => {
    for (const stabiliser of stabilisers) undos.push(...(stabiliser.apply?.(scene) ?? []));
    return stabilisers.flatMap((stabiliser) => stabiliser.pending?.(scene) ?? []);
  };
  let waits = apply();
  const timeUp = waits.length ? sleep(waitMs).then(() => true) : undefined;
  // What arrives can start more loading, as a font does by reflowing text.
  for (let round = 0; waits.length && round < 10; round++) {
    const late = await Promise.race([timeUp, Promise.allSettled(waits.map((wait) => wait.done)).then(() => false)]);
    waits = apply();
    if (late) break;
  }
  for (const root of scene.roots)
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  changed();
  return pageFacts(waits.map((wait) => wait.what).filter(Boolean));
}

/** Whether the DOM changed since the page was settled, or since the last call. */
export function changed(): boolean {
  const count = mutations + observer.takeRecords().length;
  mutations = 0;
  return count > 0;
}

/** Waits for the page to answer a new viewport, and for the background images that its media queries brought in. */
export async function afterResize(waitMs: number): Promise<void> {
  await sleep(20);
  const urls = queryAll(allRoots(), '*').flatMap((element) => [
    ...getComputedStyle(element).backgroundImage.matchAll(/^url\("([^"]+)"\)/g),
  ]);
  const loads = [...new Set(urls.map(([, src]) => src))].map((src) => Object.assign(new Image(), { src }).decode());
  await Promise.race([sleep(waitMs), Promise.allSettled(loads)]);
}

/** Scrolls through the page, so that content which waits to be seen appears. Says whether anything did. */
export async function reveal(): Promise<boolean> {
  const { scrollX: left, scrollY: start } = window;
  const { y, height } = area();
  if (!document.scripts.length || height <= innerHeight) return false;
  const animations = document.getAnimations().length;
  for (let top = y + innerHeight * 0.8; top < y + height; top += innerHeight * 0.8) {
    scrollTo({ left, top, behavior: 'instant' });
    await sleep(1);
  }
  scrollTo({ left, top: start, behavior: 'instant' });
  await sleep(20);
  return changed() || document.getAnimations().length !== animations;
}

export function restore(): void {
  observer.disconnect();
  undoAll(undos);
}

function view(): Rect {
  return snap({ x: scrollX, y: scrollY, width: innerWidth, height: innerHeight });
}

/** What is compared, in document coordinates. */
export function area(): Rect {
  if (scene.target) return snap(documentRect(scene.target));
  if (!scene.fullPage) return view();
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return { x: 0, y: 0, width: withOverflow ? scrollWidth : innerWidth, height: Math.max(scrollHeight, innerHeight) };
}

export function pageFacts(loading: string[] = []): PageFacts {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const faces = fontFaces(scene.roots);
  const broken = faces
    .filter((face) => face.status === 'error' || face.status === 'loading')
    .map((face) => face.family.replaceAll('"', ''));
  return {
    url: location.href,
    title: document.title,
    httpStatus: navigation?.name.split('#')[0] === location.href.split('#')[0] ? (navigation.responseStatus ?? 0) : 0,
    viewport: { width: innerWidth, height: innerHeight },
    scrollWidth: document.documentElement.scrollWidth,
    view: view(),
    area: area(),
    enclosing: scene.target ? snap(grow(documentRect(scene.target), 0.499)) : area(),
    shadowReach: scene.target ? shadowReach(scene.target) : [0, 0, 0, 0],
    devicePixelRatio,
    screen: { width: screen.width, height: screen.height },
    // Playwright turns the screen of a mobile context, and only of a mobile context.
    mobile: navigator.maxTouchPoints > 0 || screen.orientation?.angle !== 0 || screen.orientation.type !== 'landscape-primary',
    // Font loaders add a local() face named "… Fallback", which fails harmlessly where the system lacks it.
    brokenFonts: [...new Set(broken)].filter((family) => !/fallback/i.test(family)),
    loading,
  };
}

function shadowReach(element: Element): Sides<number> {
  const reach: Sides<number> = [0, 0, 0, 0];
  const { boxShadow, filter } = getComputedStyle(element);
  for (const match of `${boxShadow} ${filter}`.matchAll(/(\S+)px (\S+)px (\S+)px(?: (\S+)px)?( inset)?/g)) {
    const [x, y, blur, spread] = match.slice(1, 5).map((part) => Number(part ?? 0));
    if (!match[5]) [-y, x, y, -x].forEach((offset, side) => (reach[side] = Math.max(reach[side], offset + blur + spread)));
  }
  return reach;
}
