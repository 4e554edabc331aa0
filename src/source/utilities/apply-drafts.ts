import type { Draft, Setting } from '../../model/styles.js';
import { physicalOf } from '../css/shorthands.js';
import type { Use } from '../drafts/definitions.js';
import type { Request } from '../drafts/writing.js';
import { namesInText } from '../markup/class-lists.js';
import { conditionsOf } from '../trace/built-sheet.js';
import { tailwindChanges } from './class-changes.js';
import { placeOfWord } from './class-places.js';
import { familyOf, splitClass } from './families.js';
import { nearness } from './nearness.js';
import { declarationsIn } from './sheet-classes.js';
import { utilitiesFor, type Tailwind } from './tailwind-classes.js';
import { themeOf } from './theme.js';

/** Drafts that swap the class in an `@apply` from which Tailwind made a declaration. */
export function applyDrafts({ repo, change }: Request, { sheet, built, settings }: Use): Draft[] {
  const rule = sheet.built.ruleOf(built);
  const block = sheet.blockOf(rule, change.site.element)?.node;
  if (!block || !repo.isEditable(block.file) || conditionsOf(rule.block).length > conditionsOf(block).length) return [];
  const { file } = block;
  const { property } = settings[0];
  const classes = block.children
    .filter((node) => node.kind === 'block' && node.name === 'apply')
    .flatMap(({ start, end }) => namesInText(file.text.slice(start, end).replace(/;$/, ''), start));
  const setters = classes.filter(({ text }) => !splitClass(text).variants && familyOf(splitClass(text).utility, property));
  // A prefix such as `text` serves sizes and colours, so the value has to tell which class it is.
  const theme = themeOf(repo, change.variables);
  if (!theme || setters.length === 0) return [];
  const tailwind = { theme, change: { ...change, settings }, built: sheet.built };
  const [word, rival] = setters.filter(({ text }) => setters.length === 1 || gives(tailwind, text, settings[0]));
  if (!word || rival) return [];
  const changes = tailwindChanges(tailwind, { className: word.text, rule: { ...rule, declarations: [built] } });
  const own = Object.keys(declarationsIn(rule));
  return changes
    .filter(({ classNames }) => classNames.length > 0)
    .map(({ classNames, declarations, value, token }) => {
      const named = Object.entries(declarations).map(
        ([name, text]) => [own.find((one) => physicalOf(one) === name) ?? name, text] as const,
      );
      return {
        ...file.placeOf(word.start),
        property: built.property,
        current: word.text,
        suggested: classNames.join(' '),
        value,
        token,
        confidence: 'medium',
        edits: [placeOfWord(file, word).edit(classNames)],
        effects: sheet.effectsOn(rule, new Map(named)),
      };
    });
}

function gives(tailwind: Tailwind, className: string, { property, from }: Setting): boolean {
  const { utility } = splitClass(className);
  const family = familyOf(utility, property);
  const [, arbitrary] = /\[(.*)\]/.exec(utility) ?? [];
  const setting = { property, from: '', to: from, slack: 1 };
  if (arbitrary) return nearness(tailwind.change, setting, arbitrary) !== undefined;
  return family !== undefined && utilitiesFor(tailwind, family, setting).some(({ name }) => name === utility);
}
