import { isPitch } from '../../look/steps.js';
import type { FindingOf, Look } from '../../look/types.js';
import { isMeant, isWithin, plainLeading, type Dial } from './dials.js';
import type { LayoutModel } from './model.js';

/** How much further out of place, in the model's terms, content may seem by chance. */
const ASTRAY_NOISE = 30;
/** A line height that was written this much too small was not a slip, and the space that it would make is a padding's. */
const MAX_LEADING_GROWTH = 2.5;

/** A value for one dial. */
export interface Try {
  dial: Dial;
  value: number;
  slack: number;
  /** The forecast, where the value was estimated. */
  cost?: number;
}

interface Search {
  look: Look;
  model: LayoutModel;
  step: FindingOf<'step'>;
  /** Whether lines break otherwise, so that values were tried outright. */
  scan: boolean;
}

/** Whether a value that moves the landmarks by `distances` could be the design's, rather than close the step by chance. */
export function isPlausible(search: Search, one: Try, distances: Float32Array): boolean {
  return (
    shows(search, one) &&
    isMeant(one.dial, one.value, search.look.limits.level) &&
    !standsIn(search, one, distances) &&
    !search.model.movesOnlyPlaced(distances) &&
    !misleads(search, distances)
  );
}

function shows({ look, step, scan }: Search, { dial, value, slack }: Try): boolean {
  const change = Math.abs(value - dial.px);
  if (look.limits.level === 'lossy' && change <= Math.max(slack, 0.6) * 1.4) return false;
  // A step of a pixel says nothing about a large change.
  return Math.abs(step.step) > 1.8 || scan || change <= 8;
}

/** The height of a single line shows only as space around it, which a lossy design cannot tell from a margin. */
function standsIn({ look, model, step }: Search, { dial, value }: Try, distances: Float32Array): boolean {
  const { level } = look.limits;
  if (dial.knob.asked !== 'line-height') return false;
  if (!dial.knob.missing && value > dial.px * MAX_LEADING_GROWTH) return true;
  if (level === 'exact') return false;
  const measured = isPitch(step.before, step.after) && (!dial.knob.missing || dial.knob.node === step.node);
  return model.spoilsLines(distances) || (level === 'lossy' && !measured && !isWithin(value, plainLeading(look, dial)));
}

/** A lossy design shows a slight step only roughly, and the place of all that follows it more surely. */
function misleads({ look, model, step }: Search, distances: Float32Array): boolean {
  if (look.limits.level !== 'lossy' || Math.abs(step.step) > 3 || isPitch(step.before, step.after)) return false;
  return model.astray(distances) > model.restingAstray + ASTRAY_NOISE;
}
