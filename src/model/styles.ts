import type { Confidence, DesignToken, Edit, SourceLocation, Token } from './report.js';

export const PLATFORMS = ['auto', 'shopify', 'bigcommerce', 'html-tailwind', 'react', 'vue'] as const;
export type Platform = (typeof PLATFORMS)[number];

/** A style rule as the browser holds it. */
export interface LiveRule {
  /** `selectorText`; '&' for declarations that follow a nested rule or stand directly in a nested at-rule. */
  selector: string;
  /** What encloses the rule, outermost first: '@layer base', '@media (min-width: 768px)', '.card'. */
  parents: string[];
}

export interface LiveSheet {
  id: number;
  /** Absent for a `<style>` element and a constructed sheet. */
  url?: string;
  documentUrl: string;
  /** Of the owning element, such as `data-vite-dev-id` or `data-styled`. */
  attributes: Record<string, string>;
  /** The text as served. For rules inserted through the CSSOM, the browser's serialisation. */
  text: string;
  /** Every style rule, depth first in source order. Rules that the browser dropped are absent. */
  rules: LiveRule[];
}

export interface ElementName {
  tag: string;
  id: string | null;
  classes: string[];
}

export interface ElementFacts extends ElementName {
  selector: string;
  documentUrl: string;
  attributes: Record<string, string>;
  /** The start of the element's text, with white space collapsed. */
  text: string;
  /** Nearest first. */
  ancestors: ElementName[];
  /** The elements of the document with this tag and class attribute are its twins; this is its place among them. */
  twinIndex: number;
  twinCount: number;
}

/** Where a style is set, or could be. */
export type StyleSite = { element: ElementFacts } &
  /** With `only`, a new rule for that one of its selectors, right after it. */
  (
    | { kind: 'rule'; sheet: LiveSheet; rule: number; only?: string }
    /** The `style` attribute. */
    | { kind: 'inline' }
    /** A presentation attribute, such as `fill` or `width`. */
    | { kind: 'attribute' }
    /** A utility class in the markup of the given twins. Without `current`, a class is to be added. */
    | { kind: 'utility'; twins: number[]; current?: { className: string; sheet: LiveSheet; rule: number } }
  );

/** One value to change. Lengths are in px, colours are #rrggbb or #rrggbbaa, and the rest is as the browser computes it. */
export interface Setting {
  /** A longhand or a custom property. It is logical where the rule's own declaration is. */
  property: string;
  from: string;
  to: string;
  /** How far from `to` the evidence allows a token or a rounder value to lie: px, 8-bit levels, or the number's own unit. */
  slack: number;
}

/** A wish for different values at one site. A property that the site does not declare is to be inserted. */
export interface Change {
  site: StyleSite;
  settings: Setting[];
  /** The custom properties in force on the element, with their computed values. */
  variables: Record<string, string>;
  fontSizePx: number;
  rootFontSizePx: number;
  /** Preprocessor variables whose definitions are already being patched, such as '$primary'. */
  patchedVariables: string[];
}

/** What a source edit does to the built page. Properties are longhands or custom; values are as the build would emit them. */
export type Effect =
  /** With `selector`, only for that member of the rule's selector list, which a minifier may have merged with others. */
  | { kind: 'rule'; sheet: number; rule: number; selector?: string; property: string; value: string }
  | { kind: 'inline' | 'attribute'; twins: number[]; property: string; value: string }
  /** The site's current class gives way, on these twins, to one with these declarations. */
  | { kind: 'utility'; twins: number[]; variants?: Variants; declarations: Record<string, string> };

/** The elements that a component makes from the same class list and other classes besides. */
export interface Variants {
  /** They have all of these. */
  classes: string[];
  /** Class lists that other tags spell out, sorted. */
  except: string[];
}

/** A source edit that has not been tried yet. */
export interface Draft {
  file: string;
  line: number;
  column: number;
  property: string;
  current: string;
  suggested: string;
  value: string;
  token?: Token;
  figmaToken?: DesignToken;
  /** The preprocessor variable whose definition this edits. */
  defines?: string;
  /** Whether it gives up a class of the project's own theme for one that is not. */
  leavesTheme?: boolean;
  confidence: Confidence;
  edits: Edit[];
  /** All that the edits change in the page, also through a mixin, a loop or a variable's other uses. */
  effects: Effect[];
}

export interface Drafts {
  /** Alternatives, the one that the author would most likely write first. */
  drafts: Draft[];
  /** Why there is none, or what the reader should know: a dependency's rule, and the variable that overrides it. */
  notes: string[];
  /** Set where the value is computed from one of `patchedVariables`, and so needs no edit of its own. */
  follows?: string;
  /** Set where the source has changed here since the page was built, so that any other edit would make up for that. */
  stale?: boolean;
}

export interface ProjectOptions {
  repoRoot: string;
  platform: Platform;
  designTokens: DesignToken[];
  /** Loads a source map as the page would; undefined where it cannot be had. */
  fetchText: (url: string) => Promise<string | undefined>;
  warn: (message: string) => void;
}

/** The repository as one check sees it. */
export interface Project {
  /** The declaration that sets `property` at the site; without a property, the rule itself. */
  locate(site: StyleSite, property?: string): Promise<SourceLocation | undefined>;
  /** The element's start tag or, given `text`, those words of it. */
  locateMarkup(element: ElementFacts, text?: string): Promise<SourceLocation | undefined>;
  draft(change: Change): Promise<Drafts>;
  /** The text from which the drafts' `oldText` was read. */
  read(file: string): string;
}
