import { overlaps } from '../../model/geometry.js';
import { ancestorsOf, documentRect, hide, holdScroll, queryAll } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

/** A page is shown from its top. An element is brought into view, clear of whatever floats over the page. */
export const placeTarget: Stabiliser = {
  apply({ roots, target, fullPage }) {
    const undos = [holdScroll()];
    if (!target) {
      if (fullPage) scrollTo({ left: 0, top: 0, behavior: 'instant' });
      return undos;
    }
    const ancestors = ancestorsOf(target);
    undos.push(...ancestors.map((one) => holdScroll(one)));
    target.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const rect = documentRect(target);
    const floating = queryAll(roots, '*').filter(
      (other) =>
        /fixed|sticky/.test(getComputedStyle(other).position) &&
        !(getComputedStyle(other).zIndex.startsWith('-') || ancestors.includes(other) || other === target) &&
        !ancestorsOf(other).includes(target) &&
        overlaps(documentRect(other), rect),
    );
    return [...undos, ...floating.map(hide)];
  },
};
