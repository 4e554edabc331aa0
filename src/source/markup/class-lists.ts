import type { Word } from '../css/words.js';
import { memoByObject } from '../../model/memo.js';
import type { Attribute, Tag } from './tags.js';

export interface ClassName extends Word {
  /** Where its string starts. The names of one string are there together, or not at all. */
  string: number;
}

/** The class names that a tag spells out. Offsets refer to the file. */
export interface ClassList {
  names: ClassName[];
  /** Whether a condition or a variable has a say in the list. */
  isDynamic: boolean;
  /** The members of a CSS module that it uses: 'title' for `styles.title`. */
  members: string[];
}

export const CLASS_ATTRIBUTE = /^((v-bind)?:)?class(Name|:list)?$/;
export const STRING = /"[^"\n]*"|'[^'\n]*'|`[^`]*`/g;

const FILLED_IN = /{{[^]*?}}|{%[^]*?%}|<[?%][^]*?[?%]>|\$?{[^{}]*}|@(?:if|else|endif|unless|endunless)\b(?:\s*\([^)]*\))?/g;

export const classListOf = memoByObject((tag: Tag): ClassList => {
  const attributes = tag.attributes.filter(({ name }) => CLASS_ATTRIBUTE.test(name));
  const expressions = attributes.filter(({ isExpression, value }) => isExpression || value.search(FILLED_IN) >= 0);
  return {
    names: attributes.flatMap(namesOf),
    isDynamic: expressions.some(({ value }) => !/^\s*(["'`])[^"'`$]*\1\s*$/.test(value)),
    members: expressions.flatMap(({ value }) =>
      [...value.matchAll(/\b(?:styles?|classes|css|s|\$style)(?:\.(\w+)|\[["']([\w-]+))/g)].map((match) => match[1] ?? match[2]),
    ),
  };
});

function namesOf({ value, valueStart, isExpression }: Attribute): ClassName[] {
  return isExpression ? namesInCode(value, valueStart) : namesInText(value, valueStart);
}

function namesInCode(code: string, offset: number): ClassName[] {
  return [...code.matchAll(STRING)].flatMap(({ 0: string, index }) => namesInText(string.slice(1, -1), offset + index + 1));
}

export function namesInText(text: string, offset: number): ClassName[] {
  const inner = [...text.matchAll(FILLED_IN)].flatMap(({ 0: code, index }) => namesInCode(code, offset + index));
  const plain = text.replace(FILLED_IN, (code) => ' '.repeat(code.length));
  return [
    ...[...plain.matchAll(/\S+/g)].map(({ 0: name, index }) => ({
      text: name,
      start: offset + index,
      end: offset + index + name.length,
      string: offset,
    })),
    ...inner,
  ];
}
