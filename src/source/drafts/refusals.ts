import type { Setting } from '../../model/styles.js';
import type { Block } from '../css/tree.js';
import type { BuiltRule } from '../trace/built-sheet.js';
import type { TracedSheet } from '../trace/traced-sheet.js';
import { feedOf, type Use } from './definitions.js';
import type { Request } from './writing.js';

interface Lack {
  sheet: TracedSheet;
  rule: BuiltRule;
  block?: Block;
  settings: Setting[];
}

/** Why a rule cannot be edited, and what the project can do in its place. */
export function explainRefusal(request: Request, subject: Use | Lack): string {
  const { repo } = request;
  const { sheet, settings } = subject;
  const use = 'built' in subject ? subject : undefined;
  const rule = 'built' in subject ? sheet.built.ruleOf(subject.built) : subject.rule;
  const block = 'built' in subject ? subject.source?.block : subject.block;
  const selector = rule.selector.replace(/\s+/g, ' ');
  const [{ property, to }] = settings;
  const override = `\`${selector} { ${property}: ${to} }\` to a style sheet of the project`;
  const owner = sheet.owner ?? (block && repo.ownerOf(block.file));
  const [variable] = (use && feedOf(request, use)?.inputs) ?? [];
  if (variable && (owner ?? !block)) {
    const place = variable.block.file.placeOf(variable.start);
    const origin = `${selector} ${owner ? `belongs to ${owner}` : 'is generated, or belongs to a dependency'}, and takes its ${property} from ${variable.property}`;
    return repo.ownerOf(variable.block.file)
      ? `${origin}. Set ${variable.property} before importing it, or add ${override}.`
      : `${origin}, which the project sets at ${place.file}:${place.line}.`;
  }
  if (owner) return `${selector} belongs to ${owner}, which is not edited. To override it, add ${override}.`;
  if (!block)
    return `No source in the repository was found for ${property} in ${selector}. If the rule is a dependency's, add ${override}.`;
  if (!repo.isEditable(block.file)) return `${selector} is in ${block.file.path}, which is build output and is not edited.`;
  return `${property} of ${selector} is computed in ${block.file.path}:${block.file.placeOf(use?.source?.start ?? block.start).line}, and should come to ${to}.`;
}
