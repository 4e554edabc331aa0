import { parseQuantity } from '../css/numbers.js';
import { memoByObject } from '../../model/memo.js';
import type { SourceFile } from '../repo/source-file.js';
import { kindOfProperty, type Kind } from './kinds.js';

const DECLARATION = /(?<![\w$@-])([\w-]+)[ \t]*:([^;{}\n]*)/g;
const WORD = /(?:[a-z][\w-]*\.)?[$@][\w-]+|--[\w-]+|#\w+|-?[\d.]+[a-z%]*|\b(?:white|black)\b/gi;

/** How often the project writes each token and literal, for each kind of property. Counting needs no exact parse. */
export class Habits {
  constructor(private readonly files: readonly SourceFile[]) {}

  count(word: string, kind?: Kind): number {
    const key = spellingOf(word);
    const tallies = this.files.flatMap((file) => (kind ? (tallyOf(file).get(kind) ?? []) : [...tallyOf(file).values()]));
    return tallies.reduce((sum, tally) => sum + (tally.get(key) ?? 0), 0);
  }

  /** The numbers that are written with a unit for a kind of property: the project's own scale. */
  amountsOf(kind: Kind, unit: string): number[] {
    const words = new Set(this.files.flatMap((file) => [...(tallyOf(file).get(kind)?.keys() ?? [])]));
    return [...words].flatMap((word) => {
      const quantity = parseQuantity(word);
      return quantity && (quantity.unit === unit || word === '0') ? quantity.amount : [];
    });
  }

  /** The unit that most values of a kind are written in. */
  unitOf(kind: Kind): 'px' | 'rem' | 'em' | '' | undefined {
    const words = this.files.flatMap((file) => [...(tallyOf(file).get(kind) ?? [])]);
    const uses = (unit: string): number =>
      words.reduce((sum, [word, count]) => sum + (word !== '0' && parseQuantity(word)?.unit === unit ? count : 0), 0);
    const units = (
      ['px', 'rem', ...(kind === 'letter-spacing' ? ['em' as const] : kind === 'line-height' ? ['' as const] : [])] as const
    ).filter(uses);
    return units.sort((a, b) => uses(b) - uses(a))[0];
  }

  /** A colour as the project usually writes one. */
  colourSample(): string {
    const samples = this.files
      .slice(0, 5)
      .flatMap(({ text }) => text.match(/(?<=:\s*)(#[\da-f]{6}\b|(?:hsl|rgb|oklch)\([\d\s.,%]+\))/gi) ?? []);
    return samples.filter((sample) => sample[0] === '#').length * 2 >= samples.length
      ? '#000000'
      : (samples.find((sample) => sample[0] !== '#') ?? '');
  }
}

const tallyOf = memoByObject((file: SourceFile) => {
  const tallies = new Map<Kind, Map<string, number>>();
  const kinds = new Map<string, Kind>();
  for (const [, property, value] of file.text.matchAll(DECLARATION)) {
    const tally = tallies.getOrInsertComputed(
      kinds.getOrInsertComputed(property, () => kindOfProperty(property)),
      () => new Map<string, number>(),
    );
    for (const word of (value.match(WORD) ?? []).map(spellingOf)) tally.set(word, (tally.get(word) ?? 0) + 1);
  }
  return tallies;
});

function spellingOf(word: string): string {
  const lower = word.toLowerCase();
  if (lower === 'white' || lower === 'black') return lower === 'white' ? '#fff' : '#000';
  return lower[0] === '#' ? lower.replace(/^#(.)\1(.)\2(.)\3$/, '#$1$2$3') : lower.replace(/^(-?)0\./, '$1.');
}
