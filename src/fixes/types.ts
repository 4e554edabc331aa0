import type { Finding, Look } from '../look/types.js';
import type { DrawnText, Gauge, Knob, Movement, Turn } from '../model/live.js';
import type { RegionKind } from '../model/report.js';
import type { Font } from '../model/snapshot.js';

export type Question = [node: number, property: string];

/** What a fix kind may ask of the live page. None of it takes a screenshot or lasts. */
export interface Lab {
  knobs(questions: Question[], missing: boolean): Promise<Knob[]>;
  setGauges(gauges: Gauge[]): Promise<void>;
  /** With `span`, a set counts as moving nothing unless it moves those gauges apart, which is much quicker to see. */
  probe(sets: Turn[][], span?: number[]): Promise<Movement[]>;
  movement(): Promise<Movement>;
  styles(questions: Question[]): Promise<string[]>;
  drawText(samples: [text: string, font: Font][]): Promise<DrawnText[]>;
  webFonts(): Promise<Record<string, number[]>>;
}

export interface Evidence {
  look: Look;
  finding: Finding;
  lab: Lab;
  /** Asks only for what is quick to work out and explains the finding cleanly. */
  quick: boolean;
}

/** What the page has and what the design has instead; see `Setting`. */
export interface Claim {
  kind: RegionKind;
  /** The property's name in a sentence. */
  label: string;
  from: string;
  to: string;
  slack: number;
}

/** A declaration through which a claim could be met. */
export interface Candidate extends Claim {
  knob: Knob;
  /** How unlikely it is to be what the author meant, in the units of its proposal's rating. */
  doubt: number;
  /** Whether it explains clearly less than the best one, and so would only make up for that where it cannot be edited. */
  lesser?: boolean;
}

/** One explanation of a finding. */
export interface Proposal {
  /** Stands also where no candidate can be made into a patch. A guess has none. */
  claim?: Claim;
  candidates: Candidate[];
  /** Rates the page while an edit is applied, without a screenshot: above zero where it is closer to the design. */
  rate(): Promise<number>;
  /** A difference in rating that says nothing, and so is left to the rounder or likelier wording. */
  noise: number;
}

export interface FixKind {
  /** Explanations, the likeliest first. Later ones are only worked out if the earlier ones fail. Those in a list hold only together. */
  propose(evidence: Evidence): AsyncIterable<Proposal | Proposal[]>;
}
