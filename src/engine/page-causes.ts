import type { Look } from '../look/types.js';
import { bottom, grow, overlaps, union, whole } from '../model/geometry.js';
import type { HealthIssue } from '../model/report.js';
import type { InPage } from '../capture/in-page.js';
import { redactUrls } from '../model/redact.js';
import { NO_SOURCE, type Cause } from './regions.js';

/** A web font that is missing is the one cause of all the text and spacing that differs. */
export function withBrokenFonts(causes: Cause[], { pair }: Look, families: string[]): Cause[] {
  if (!families.length) return causes;
  const lines = pair.snapshot.lines.filter((line) =>
    families.some((family) => pair.snapshot.fonts[line.font].family.includes(family)),
  );
  const rect = lines.length ? union(lines.map((line) => line.rect)) : whole(pair.page);
  const summary = `The web font ${families.map((family) => `"${family}"`).join(', ')} did not load, so text is set in a fallback font`;
  const notes = ['Check its URL in @font-face. Text and spacing are not judged until it loads.'];
  const font: Cause = {
    kind: 'typography',
    summary,
    rect,
    designRect: rect,
    offPx: 0,
    leads: true,
    elements: [],
    notes,
    source: NO_SOURCE,
  };
  return [font, ...causes.filter((cause) => !!cause.patch || !['text', 'typography', 'spacing', 'size'].includes(cause.kind))];
}

/** Names the request that failed in the regions that it explains. */
export async function blameRequests(causes: Cause[], health: HealthIssue[], inPage: InPage, look: Look): Promise<void> {
  const failed = health.filter((issue) => issue.kind === 'request' && issue.url);
  for (const { url } of failed.filter((issue) => issue.resourceType === 'stylesheet')) {
    causes.find((cause) => !cause.patch)?.notes.push(`The style sheet ${url} failed to load, which is the likely cause.`);
  }
  const images = new Set(failed.filter((issue) => issue.resourceType === 'image').map((issue) => issue.url));
  if (!images.size) return;
  const nodes = look.pair.snapshot.nodes.filter((node) => node.backgroundImage ?? node.content);
  const urls = await inPage.call(
    'imageUrls',
    nodes.map((node) => node.id),
  );
  nodes.forEach((node, at) => {
    const url = urls[at].map(redactUrls).find((one) => images.has(one));
    const note = `The image ${url} failed to load, which is the likely cause.`;
    for (const cause of url ? causes : [])
      if (overlaps(grow(node.rect, 8), cause.rect) && !cause.notes.includes(note)) cause.notes.push(note);
  });
}

/** A design can be taller than the page because it shows all of a scroller's content. The scroller is then the one cause. */
export async function withScroller(causes: Cause[], { pair }: Look, inPage: InPage): Promise<Cause[]> {
  const lacking = pair.design.height - pair.page.height;
  const content = [...pair.snapshot.nodes.filter((node) => node.hiddenPx), ...pair.snapshot.lines];
  const blank = pair.design.height - content.reduce((end, { rect }) => Math.max(end, bottom(rect)), 0);
  const node = pair.snapshot.nodes.find((one) => one.hiddenPx && Math.max(lacking, blank) >= one.hiddenPx * 0.9);
  const below = (cause: Cause): boolean => !!node && !cause.patch && bottom(cause.rect) >= bottom(node.rect) - 4;
  if (!node || !causes.some(below)) return causes;
  const [selector] = await inPage.call('selectors', [node.id]);
  const summary = `${selector} scrolls, and hides ${node.hiddenPx}px of content that the design shows`;
  const notes = ['Check its content through a locator, or let it grow with `stylePath`.'];
  const designRect = { ...node.rect, height: node.rect.height + (node.hiddenPx ?? 0) };
  return [
    {
      kind: 'size',
      summary,
      rect: node.rect,
      designRect,
      offPx: 0,
      leads: true,
      elements: [{ ...node.rect, selector }],
      notes,
      source: NO_SOURCE,
    },
    ...causes.filter((cause) => !below(cause)),
  ];
}
