import type { Fault, ViewportFaults } from '../model/faults.js';
import { snap } from '../model/geometry.js';
import { shorten } from '../model/text.js';
import { ancestorsOf } from './dom.js';
import { elementFacts } from './elements.js';
import { misalignments } from './faults/misalignment.js';
import { overflows, pageWideners } from './faults/overflow.js';
import { overlaps } from './faults/overlap.js';
import { survey, type Finding, type Survey } from './faults/survey.js';
import { vanishings } from './faults/vanished.js';
import { idOf } from './nodes.js';

const MAX_PER_KIND = 10;
const MAX_QUOTE_LENGTH = 30;

const surveys: Survey[] = [];
const ignored = new Set<Element>();

export function ignoreLayoutOf(element: Element): void {
  ignored.add(element);
}

/** Notes how the page lies at its present width, scrolled to the top. */
export function surveyLayout(): void {
  scrollTo({ left: 0, top: 0, behavior: 'instant' });
  surveys.push(survey());
}

/** The faults at each surveyed width. */
export function layoutFaults(): ViewportFaults[] {
  const byKind: [Fault['kind'], Finding[][]][] = [
    ['overflow', surveys.map(overflows)],
    ['overlap', overlaps(surveys)],
    ['misalignment', misalignments(surveys)],
    ['vanished', vanishings(surveys)],
  ];
  return surveys.map((_, at) => {
    const lists = byKind.map(([kind, findings]) => ({ kind, findings: oncePerElement(findings[at].filter(isWanted)) }));
    return {
      faults: lists.flatMap(({ kind, findings }) => findings.slice(0, MAX_PER_KIND).map((finding) => toFault(kind, finding))),
      omitted: lists.reduce((sum, { findings }) => sum + Math.max(0, findings.length - MAX_PER_KIND), 0),
    };
  });
}

/** A sentence for each of the first few elements that make the page scroll sideways. */
export function sidewaysOverflow(): string[] {
  return pageWideners(survey())
    .slice(0, 3)
    .map((finding) => toFault('overflow', finding).message);
}

function isWanted({ element, other }: Finding): boolean {
  const paths = [element, ...(other ? [other] : [])].flatMap((one) => [one, ...ancestorsOf(one)]);
  return !paths.some((one) => ignored.has(one));
}

function oncePerElement(findings: Finding[]): Finding[] {
  const first = new Map<Element, Finding>();
  for (const finding of findings) {
    const isMirror = finding.other && first.get(finding.other)?.other === finding.element;
    if (!isMirror && !first.has(finding.element)) first.set(finding.element, finding);
  }
  return [...first.values()];
}

function toFault(kind: Fault['kind'], { element, other, rect, problem }: Finding): Fault {
  const message = [describe(element), problem, ...(other ? [describe(other)] : [])].join(' ');
  return { kind, selector: selectorOf(element), other: other && selectorOf(other), rect: snap(rect), message };
}

function selectorOf(element: Element): string {
  // A script may have replaced the element since its width was surveyed.
  return element.isConnected ? elementFacts(idOf(element)).selector : element.localName;
}

function describe(element: Element): string {
  const text = element.isConnected ? elementFacts(idOf(element)).text : '';
  const quote = shorten(text, MAX_QUOTE_LENGTH);
  return quote ? `${selectorOf(element)} ("${quote}")` : selectorOf(element);
}
