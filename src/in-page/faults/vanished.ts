import { ancestorsOf } from '../dom.js';
import { CAROUSEL, type Box, type Finding, type Survey } from './survey.js';

const CONTROL = 'a[href], button, input, select, textarea, summary, label, [role="button"], [role="tab"]';
const MENU =
  'nav, header, aside, [role="navigation"], [role^="menu"], [role="tablist"], ' +
  ['nav', 'menu', 'sidebar', 'drawer'].map((word) => `[class*="${word}" i], [id*="${word}" i]`).join(', ');
const OPENER = '[aria-expanded], [aria-controls], [aria-haspopup], summary, [class*="toggle" i], [class*="burger" i]';
/** Class names that say "not at this width": Bootstrap's, Tailwind's, Bulma's, Foundation's and the home-made ones. */
const HIDING_CLASS =
  /(^|[\s:_-])(hidden|hide|invisible|sr-only|show-for|visible)(?=$|[\s_-])|\bd-(\w+-)?none\b|\b(desktop|tablet|wide)\b/i;

/**
 * For each width: text and controls that a wider viewport shows and this one does not, unless the page shows that it
 * means to hide them. What only narrow viewports show, such as a menu button, has not vanished.
 */
export function vanishings(surveys: Survey[]): Finding[][] {
  return surveys.map((page) => {
    const found = new Map<Element, Finding>();
    for (const wider of surveys.filter(({ width }) => width > page.width).sort((a, b) => a.width - b.width)) {
      const isMeant = intentions(page, wider);
      const visit = (box: Box): void => {
        const { element } = box;
        if (!box.shown || found.has(element)) return;
        const here = page.boxes.get(element);
        if (showsContent(here) || (here?.shown && !box.lines.length)) return box.children.forEach(visit);
        if (!showsContent(box) || isMeant(box)) return;
        const rect = here?.rect ?? box.rect;
        const how = here?.visible ? 'squeezed or pushed out of sight' : 'hidden';
        found.set(element, { element, rect, problem: `shows at ${wider.width}px, but is ${how} here` });
      };
      wider.boxes.get(document.body)?.children.forEach(visit);
    }
    return [...found.values()];
  });
}

/** Text, a field or a described image, as opposed to ornament. */
function showsContent(box: Box | undefined): boolean {
  if (!box?.shown || box.element.ariaHidden === 'true') return false;
  if (box.atomic) return box.element.matches('input, select, textarea, iframe, img[alt]:not([alt=""])');
  return box.lines.length > 0 || box.children.some(showsContent);
}

/** The signs that a page hides something on purpose. */
function intentions(page: Survey, wider: Survey): (box: Box) => boolean {
  const here = ({ element }: Box): Box | undefined => page.boxes.get(element);
  const boxes = [...page.boxes.values()];
  const openers = boxes.filter((box) => isOpener(box, wider));
  const controlled = new Set(openers.flatMap(({ element }) => element.getAttribute('aria-controls')?.split(' ') ?? []));
  const newcomers = boxes.filter(({ element, shown }) => shown && !wider.boxes.get(element)?.shown);
  const gainedChild = new Set(newcomers.map(({ parent }) => parent?.element));
  const labels = new Set(boxes.flatMap(({ element, shown, lines }) => (shown && lines.length ? [labelOf(element)] : [])));

  const foldsAway = ({ element }: Box, path: Element[]): boolean =>
    path.some((step) => controlled.has(step.id) || step.matches(CAROUSEL)) ||
    (openers.length > 0 && (path.some((step) => step.matches(MENU)) || element.querySelector('nav') !== null));
  const keepsIcon = (path: Element[]): boolean => path.some((step) => step.matches(CONTROL) && page.boxes.get(step)?.shown);
  const isSwapped = ({ element, parent }: Box): boolean => gainedChild.has(parent?.element) || gainedChild.has(element);
  const isRepeated = (box: Box): boolean =>
    (box.lines.length ? labels.has(labelOf(box.element)) : !box.atomic) && box.children.filter(showsContent).every(isRepeated);
  // Markup or script says so, for the element or for all the content that it wraps.
  const isDeclared = (box: Box): boolean => {
    const now = here(box);
    const own = now?.visible ? now.truncated || now.sliding : HIDING_CLASS.test(box.element.getAttribute('class') ?? '');
    const isWrapper = !box.lines.length && !box.atomic;
    return own || !box.element.isConnected || (isWrapper && box.children.filter(showsContent).every(isDeclared));
  };

  return (box) => {
    const path = [box.element, ...ancestorsOf(box.element)].filter((step) => !step.matches('html, body'));
    return foldsAway(box, path) || keepsIcon(path) || isSwapped(box) || isRepeated(box) || isDeclared(box);
  };
}

/** A menu button says what it is, or turns up only at the narrower width. It may be drawn by pseudo-elements alone. */
function isOpener({ element, rect, visible }: Box, wider: Survey): boolean {
  if (!visible || !rect.width || !rect.height) return false;
  const isNew = !wider.boxes.get(element)?.rect.width;
  return element.matches(OPENER) || (isNew && (element.matches(CONTROL) || element.closest(MENU) !== null));
}

function labelOf(element: Element): string {
  return element.textContent?.replace(/\s+/g, ' ').trim().toLowerCase() ?? '';
}
