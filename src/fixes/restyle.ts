import type { Knob } from '../model/live.js';
import { hex, parseColour } from '../pixels/colour.js';
import type { Candidate, Claim, Lab, Proposal, Question } from './types.js';

/** A value that one node should have for one property. */
export interface Wish extends Claim {
  node: number;
  property: string;
  /** What else shows the same value today: 1 where the design wants it changed too, -1 where it is right as it is. */
  peers: [...Question, verdict: number][];
  /** Whether a custom property's value is the one in question, rather than a part of it. */
  isCurrent?: (value: string) => boolean;
  /** Whether only a trial can tell that the design has this value. */
  guessed?: boolean;
  /** Narrows the knobs to those that set the right sides or corners. */
  accepts?: (knob: Knob) => boolean;
}

/** Harming what is right weighs more than mending one more thing that is wrong. */
const HARM = 3;

/** Turns a wish into a proposal: the declarations that set the value today, and the places where one could be added. */
export async function restyle(lab: Lab, wish: Wish): Promise<Proposal> {
  const { kind, node, property, label, from, to, slack, isCurrent = (value) => value === from, accepts = () => true } = wish;
  const claim = { kind, label, from, to, slack };
  const [present, missing] = [await lab.knobs([[node, property]], false), await lab.knobs([[node, property]], true)];
  const isVariable = (knob: Knob): boolean => knob.properties[0].startsWith('--');
  const knobs = [
    ...present.filter((knob) => (isVariable(knob) ? isCurrent(knob.computed.trim()) : accepts(knob))),
    ...missing.filter(accepts),
  ];
  // Where a narrower rule does as much, a value that everything inherits is left alone.
  const isRootRule = (knob: Knob): boolean =>
    knob.node !== node && !isVariable(knob) && /^(html|body|:root)\b/.test(knob.selector);
  // What a node shows may be a share of what the declaration says: half its opacity, or a multiple of its font size.
  const scaledFor = (knob: Knob): Partial<Claim> => {
    const [own, shown, wanted] = [knob.computed, from, to].map((value) =>
      property === 'color' ? parseColour(value) : undefined,
    );
    if (own?.alpha === 1 && wanted && shown && shown.alpha < 1 && wanted.alpha === shown.alpha)
      return { from: hex(own.rgb), to: hex(wanted.rgb) };
    const ratio = property === 'font-size' && !isVariable(knob) ? parseFloat(knob.computed) / parseFloat(from) : 1;
    return Math.abs(ratio - 1) < 0.001 ? {} : { from: knob.computed, to: px(parseFloat(to) * ratio), slack: slack * ratio };
  };
  const candidates = knobs.map((knob, at): Candidate => ({
    ...claim,
    ...scaledFor(knob),
    knob,
    doubt: (knob.missing ? 0.3 : 0) + (isRootRule(knob) ? 0.5 : 0) + at * 0.01,
  }));

  const peers = [[node, property, 2] as const, ...wish.peers];
  const questions = peers.map(([id, name]): Question => [id, name]);
  const before = await lab.styles(questions);
  return {
    claim: wish.guessed ? undefined : claim,
    candidates,
    noise: 0.02,
    async rate() {
      const after = await lab.styles(questions);
      if (after[0] === before[0]) return 0;
      return peers.reduce(
        (sum, [, , verdict], at) => sum + (after[at] === before[at] ? 0 : verdict < 0 ? verdict * HARM : verdict),
        0,
      );
    },
  };
}

export function px(value: number): string {
  return `${Number(value.toFixed(3))}px`;
}

/** A width or height that only a trial can confirm. */
export function guessSize(node: number, property: string, from: string, toPx: number, slack: number): Wish {
  return { kind: 'size', node, property, label: property, from, to: px(toPx), slack, peers: [], guessed: true };
}
