import valueParser from 'postcss-value-parser';

/** One component of a value. Offsets refer to the value. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

const INTERPOLATION = /[#$@]\{(?:[^{}]|\{[^{}]*\})*\}|\{\{[^]*?\}\}/g;

/** Hides what Sass, Less, a template literal or a template engine fills in, and keeps every offset. */
export function maskInterpolation(text: string): string {
  return text.includes('{') ? text.replace(INTERPOLATION, (found) => '_'.repeat(found.length)) : text;
}

/** Every top-level token of a value, with ',' and '/' as tokens of their own. */
export function tokensOf(value: string): Word[] {
  return valueParser(maskInterpolation(value))
    .nodes.filter(({ type }) => type !== 'space' && type !== 'comment')
    .map((node) => {
      const start = node.type === 'div' ? value.indexOf(node.value, node.sourceIndex) : node.sourceIndex;
      const end = node.type === 'div' ? start + 1 : Math.min(node.sourceEndIndex, value.length);
      return { text: value.slice(start, end), start, end };
    });
}

/** The components of a value. Sass or Less arithmetic such as `$gap * 2` is one. */
export function wordsOf(value: string): Word[] {
  const words: Word[] = [];
  let joins = false;
  for (const token of tokensOf(value)) {
    const isOperator = /^[*+-]$/.test(token.text);
    const start = (joins || isOperator ? words.pop() : undefined)?.start ?? token.start;
    words.push({ text: value.slice(start, token.end), start, end: token.end });
    joins = isOperator;
  }
  return words;
}

/** Splits at the commas that no bracket or quote encloses. */
export function splitList(value: string, separators = ','): Word[] {
  const parts: Word[] = [];
  let start = 0;
  const masked = maskInterpolation(value);
  let depth = 0;
  for (const { 0: mark, index } of `${masked}${separators[0]}`.matchAll(/\\.|"[^"]*"|'[^']*'|[()[\],;]/g)) {
    if (mark === '(' || mark === '[') depth++;
    else if (mark === ')' || mark === ']') depth--;
    else if (separators.includes(mark) && (depth === 0 || index === value.length)) {
      const raw = value.slice(start, index);
      const from = start + raw.length - raw.trimStart().length;
      if (raw.trim()) parts.push({ text: raw.trim(), start: from, end: from + raw.trim().length });
      start = index + 1;
    }
  }
  return parts;
}

/** The name and the text between the brackets, where the whole word is one call. */
export function callOf(word: string): { name: string; inner: string } | undefined {
  const match = /^([\w.-]*)\(([^]*)\)$/.exec(word);
  return match && tokensOf(word).length === 1 ? { name: match[1], inner: match[2] } : undefined;
}

export function joinWords(words: readonly string[]): string {
  return words.join(' ').replaceAll(' , ', ', ');
}
