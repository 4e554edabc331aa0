import { physicalOf } from '../css/shorthands.js';

/** The Tailwind classes that share a prefix and set the same longhands. */
export interface Family {
  prefix: string;
  longhands: string[];
  /** The theme namespaces that name its values. */
  scales: string[];
  /** Classes that stand for one keyword each, by that keyword. */
  keywords?: Record<string, string>;
}

const SIDES: Record<string, string[]> = {
  '': ['top', 'right', 'bottom', 'left'],
  x: ['left', 'right'],
  y: ['top', 'bottom'],
  t: ['top'],
  r: ['right'],
  b: ['bottom'],
  l: ['left'],
  s: ['inline-start'],
  e: ['inline-end'],
};
const CORNERS: Record<string, string[]> = {
  '': ['top-left', 'top-right', 'bottom-right', 'bottom-left'],
  t: ['top-left', 'top-right'],
  r: ['top-right', 'bottom-right'],
  b: ['bottom-right', 'bottom-left'],
  l: ['top-left', 'bottom-left'],
  tl: ['top-left'],
  tr: ['top-right'],
  br: ['bottom-right'],
  bl: ['bottom-left'],
};
const FLEX = {
  'flex-start': 'start',
  start: 'start',
  'flex-end': 'end',
  end: 'end',
  center: 'center',
  stretch: 'stretch',
  baseline: 'baseline',
};
const SPREAD = { ...FLEX, 'space-between': 'between', 'space-around': 'around', 'space-evenly': 'evenly', normal: 'normal' };

function scaled(prefix: string, longhands: string[], ...scales: string[]): Family {
  return { prefix, longhands, scales };
}

function keyed(prefix: string, longhand: string, names: Record<string, string>): Family {
  const keywords = Object.fromEntries(Object.entries(names).map(([value, name]) => [value, prefix ? `${prefix}-${name}` : name]));
  return { prefix, longhands: [longhand], scales: [], keywords };
}

function dashed(prefix: string, suffix: string): string {
  return suffix ? `${prefix}-${suffix}` : prefix;
}

/** Wider families come before the narrower ones that they contain. */
export const FAMILIES: Family[] = [
  ...Object.entries(SIDES).flatMap(([key, sides]) => [
    scaled(
      `p${key}`,
      sides.map((side) => `padding-${side}`),
      'spacing',
    ),
    scaled(
      `m${key}`,
      sides.map((side) => `margin-${side}`),
      'spacing',
    ),
    scaled(
      dashed('border', key),
      sides.map((side) => `border-${side}-width`),
      'border-width',
    ),
    scaled(
      dashed('border', key),
      sides.map((side) => `border-${side}-color`),
      'color',
    ),
  ]),
  ...Object.entries(CORNERS).map(([key, corners]) =>
    scaled(
      dashed('rounded', key),
      corners.map((corner) => `border-${corner}-radius`),
      'radius',
    ),
  ),
  scaled('gap', ['row-gap', 'column-gap'], 'spacing'),
  scaled('gap-x', ['column-gap'], 'spacing'),
  scaled('gap-y', ['row-gap'], 'spacing'),
  // Tailwind 3 puts the space before each child, and Tailwind 4 after it.
  ...['left', 'inline-end'].map((side) => scaled('space-x', [`margin-${side}`], 'spacing')),
  ...['top', 'block-end'].map((side) => scaled('space-y', [`margin-${side}`], 'spacing')),
  scaled(
    'divide',
    SIDES[''].map((side) => `border-${side}-color`),
    'color',
  ),
  scaled('size', ['width', 'height'], 'spacing'),
  ...['', 'min-', 'max-'].flatMap((limit) => [
    scaled(`${limit}w`, [`${limit}width`], ...(limit === 'max-' ? ['container', 'spacing'] : ['spacing'])),
    scaled(`${limit}h`, [`${limit}height`], 'spacing'),
  ]),
  ...['', 'x', 'y'].map((key) => scaled(dashed('inset', key), SIDES[key], 'spacing')),
  ...SIDES[''].map((side) => scaled(side, [side], 'spacing')),
  scaled('text', ['font-size'], 'text'),
  scaled('text', ['color'], 'color'),
  scaled('font', ['font-weight'], 'font-weight'),
  scaled('font', ['font-family'], 'font'),
  scaled('leading', ['line-height'], 'leading', 'spacing'),
  scaled('tracking', ['letter-spacing'], 'tracking'),
  scaled('bg', ['background-color'], 'color'),
  scaled('fill', ['fill'], 'color'),
  scaled('stroke', ['stroke'], 'color'),
  scaled('outline', ['outline-color'], 'color'),
  scaled('decoration', ['text-decoration-color'], 'color'),
  scaled('opacity', ['opacity'], 'opacity'),
  scaled('shadow', ['box-shadow'], 'shadow'),
  keyed('text', 'text-align', { left: 'left', center: 'center', right: 'right', justify: 'justify', start: 'start', end: 'end' }),
  keyed('', 'text-transform', { uppercase: 'uppercase', lowercase: 'lowercase', capitalize: 'capitalize', none: 'normal-case' }),
  keyed('', 'font-style', { italic: 'italic', normal: 'not-italic' }),
  keyed('', 'text-decoration-line', {
    underline: 'underline',
    overline: 'overline',
    'line-through': 'line-through',
    none: 'no-underline',
  }),
  keyed('justify', 'justify-content', SPREAD),
  keyed('content', 'align-content', SPREAD),
  keyed('items', 'align-items', FLEX),
  keyed('self', 'align-self', { ...FLEX, auto: 'auto' }),
  keyed('justify-items', 'justify-items', FLEX),
  keyed('justify-self', 'justify-self', { ...FLEX, auto: 'auto' }),
  {
    ...keyed('border', '', { solid: 'solid', dashed: 'dashed', dotted: 'dotted', none: 'none' }),
    longhands: SIDES[''].map((side) => `border-${side}-style`),
  },
];

/** `md:hover:!-mt-4` is the variants 'md:hover:', the mark '!' and the utility '-mt-4'. Tailwind 4 puts the mark last. */
export function splitClass(className: string): { variants: string; utility: string; wrap: (utility: string) => string } {
  const [, variants, before, utility, after] = /^((?:(?:\[[^\]]*\]|[^:[])+:)*)(!?)(.*?)(!?)$/.exec(className) as string[];
  return { variants, utility, wrap: (other) => variants + before + other + after };
}

export function sets({ longhands }: Family, longhand: string): boolean {
  return longhands.some((own) => physicalOf(own) === physicalOf(longhand));
}

/** The family of a class that is known to set a longhand; without one, any family that its name fits. */
export function familyOf(utility: string, longhand?: string): Family | undefined {
  const name = utility.replace(/^-/, '');
  const fits = ({ prefix, keywords }: Family): boolean =>
    keywords ? Object.values(keywords).includes(name) : name === prefix || name.startsWith(`${prefix}-`);
  return FAMILIES.filter((family) => fits(family) && (!longhand || sets(family, longhand))).sort(
    (a, b) => b.prefix.length - a.prefix.length,
  )[0];
}
