/** What a value is for. 'text', 'fill' and 'line' are the roles of a colour; 'line' also covers a line's width. */
export type Kind =
  | 'text'
  | 'fill'
  | 'line'
  | 'spacing'
  | 'radius'
  | 'size'
  | 'shadow'
  | 'opacity'
  | 'font-size'
  | 'font-weight'
  | 'font-family'
  | 'line-height'
  | 'letter-spacing'
  | 'other';

const BY_PROPERTY: [RegExp, Kind][] = [
  [/^(color|caret-color|text-decoration-color)$/, 'text'],
  [/^(background|fill$)/, 'fill'],
  [/radius$/, 'radius'],
  [/^(border|outline|stroke|column-rule)/, 'line'],
  [/^(margin|padding|inset|top$|right$|bottom$|left$)|gap$/, 'spacing'],
  [/^(min-|max-)?(width|height|inline-size|block-size)$|^flex-basis$/, 'size'],
  [/shadow$/, 'shadow'],
];

/** The first match decides, so `font-size` is not a size and `letter-spacing` is no spacing. */
const BY_NAME: [RegExp, Kind][] = [
  [/shadow|elevation/, 'shadow'],
  [/radi[ui]|round|corner/, 'radius'],
  [/line-?height|leading|\blh\b/, 'line-height'],
  [/letter|tracking|\bls\b/, 'letter-spacing'],
  [/weight|\bfw\b|bold|regular/, 'font-weight'],
  [/family|\bff\b|sans|serif|mono|typeface/, 'font-family'],
  [/font|\bfs\b|\btext\b|\btype\b/, 'font-size'],
  [/opacity|alpha/, 'opacity'],
  [/border|stroke|outline/, 'line'],
  [/spac|gap|gutter|pad|margin|inset|\bsp\b/, 'spacing'],
  [/width|height|size|container|\b[wh]\b/, 'size'],
];

const COLOUR_ROLES: [RegExp, Kind][] = [
  [/border|stroke|outline|divider/, 'line'],
  [/\b(text|fg|foreground|ink|on)\b/, 'text'],
  [/\b(bg|background|surface|fill)\b/, 'fill'],
];

/** Words that say what a token is, and not which component it belongs to. */
const GENERIC = new Set(
  `color colors colour clr c bs theme token sys ref global app brand palette base default body main primary secondary tertiary accent
  success info warning danger error muted subtle light lighter dark darker lt dk neutral white black gray grey blue indigo purple pink
  red orange yellow green teal cyan slate text fg foreground bg background surface border stroke outline font size sizes weight family
  line height leading letter spacing tracking space spacer sp gap gutter padding margin radius radii rounded shadow box elevation opacity
  width fs fw ff lh ls xs sm md lg xl xxl xxs small medium large normal regular bold semibold thin sans serif mono x y settings`.split(
    /\s+/,
  ),
);

export function kindOfProperty(property: string): Kind {
  if (/^(font-(size|weight|family)|line-height|letter-spacing|opacity)$/.test(property)) return property as Kind;
  return BY_PROPERTY.find(([pattern]) => pattern.test(property))?.[1] ?? 'other';
}

/** What a token's name says it is for. */
export function kindOfName(name: string, isColour: boolean): Kind | undefined {
  const text = wordsOfName(name).join('-');
  return (isColour ? COLOUR_ROLES : BY_NAME).find(([pattern]) => pattern.test(text))?.[1];
}

/** The words of a name that tie it to a component: 'sidebar' in `--sidebar-width`. */
export function specificWordsOf(name: string): string[] {
  return wordsOfName(name.replace(/^[\w-]+\.(?=\$)/, '')).filter((word) => !GENERIC.has(word) && !/^\d/.test(word));
}

export function wordsOfName(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z])[A-Z]/g, '-$&')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  );
}
