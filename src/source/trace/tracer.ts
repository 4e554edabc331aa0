import type { SourceLocation } from '../../model/report.js';
import type { ElementFacts } from '../../model/styles.js';
import type { Block, Declaration } from '../css/tree.js';
import type { BuiltRule } from './built-sheet.js';

/** One way to get from a built sheet to its sources, and back. */
export interface Tracer {
  via: SourceLocation['via'];
  /** The source block that the rule was compiled from. */
  blockOf(rule: BuiltRule, element?: ElementFacts): Block | undefined;
  /** The source declaration that gives a built one its value for a longhand. */
  sourceOf(built: Declaration, longhand: string, element?: ElementFacts): Declaration | undefined;
  /** The built declarations that a source declaration is compiled to. */
  outputsOf(source: Declaration): Declaration[];
  /** Where a minifier joined equal rules: the source of the longhand under each selector of the built rule. */
  sourcesBySelector?(built: Declaration, longhand: string): (Declaration | undefined)[];
}
