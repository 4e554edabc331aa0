// Rolls seeded mistakes into a site's own sources, keeping those that change the picture.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import postcss from 'postcss';
import { SourceMapConsumer } from 'source-map-js';
import { decode, shoot, visit, wrongPixels } from './browser.mjs';
import { HOME, applyEdits, baseOf, build, clone, compileSass, designOf } from './site.mjs';

const PLAN = [
  'color',
  'color',
  'faint-color',
  'token',
  'spacing',
  'spacing',
  'spacing',
  'font-size',
  'font-weight',
  'typography',
  'shape',
  'size',
  'deleted',
  'word',
];
const PROPERTIES = {
  color: /^(color|background(-color)?|border(-\w+)?-color)$/,
  spacing: /^((margin|padding)(-[\w-]+)?|(row-|column-)?gap)$/,
  'font-size': /^font-size$/,
  'font-weight': /^font-weight$/,
  typography: /^(line-height|letter-spacing|text-transform|text-align|font-style)$/,
  shape: /^(border-radius|border(-top|-bottom|-left|-right)?(-width)?)$/,
  size: /^(max-|min-)?(width|height)$/,
  deleted: /^(color|background-color|font-size|font-weight|border-radius|margin-bottom|margin-top|padding|text-transform)$/,
};
const KEYWORDS = {
  uppercase: 'none',
  center: 'left',
  italic: 'normal',
  300: '400',
  400: '600',
  500: '700',
  600: '400',
  700: '500',
  800: '600',
  bold: 'normal',
};
const CLASS_SWAPS = {
  color: [
    [/^(text|bg)-primary$/, '$1-blue-400'],
    [/^text-(dark|body-color)$/, 'text-gray-400'],
  ],
  'faint-color': [[/^bg-white$/, 'bg-gray-100']],
  spacing: [
    [/^((?:\w+:)?(?:m[btxy]?|p[btxy]?|gap))-(\d+)$/, (_, name, n) => `${name}-${Number(n) + 2}`],
    [/^((?:\w+:)?[mp][btxy]?)-\[(\d+)px\]$/, (_, name, n) => `${name}-[${n - 10}px]`],
  ],
  'font-size': [
    [/^text-(lg|base)$/, 'text-sm'],
    [/^text-2xl$/, 'text-xl'],
  ],
  'font-weight': [
    [/^font-(semibold|bold)$/, 'font-medium'],
    [/^font-medium$/, 'font-normal'],
  ],
  typography: [[/^text-center$/, 'text-left']],
  shape: [
    [/^rounded-(md|2xl|\[\d+px\])$/, 'rounded-none'],
    [/^border-2$/, 'border'],
  ],
  size: [[/^(max-w|h|w)-\[(\d+)px\]$/, (_, name, n) => `${name}-[${n - 14}px]`]],
  deleted: [[/^(font-(semibold|bold)|mb-\d+|text-primary)$/, '']],
};

function generator(seed) {
  let state = [...seed].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 16777619), 2166136261);
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return {
    pick: (list) => list[Math.floor(next() * list.length)],
    shuffle: (list) =>
      list
        .map((item) => [next(), item])
        .sort((a, b) => a[0] - b[0])
        .map(([, item]) => item),
  };
}

function nudgeColor(value, step) {
  const hex = { white: 'ffffff', black: '000000' }[value] ?? value.match(/^#([\da-f]{3}|[\da-f]{6})$/i)?.[1];
  const channels = (hex?.length === 3 ? hex.replace(/./g, '$&$&') : hex)?.match(/../g).map((pair) => parseInt(pair, 16));
  return (
    channels &&
    `#${channels.map((c, i) => (c + Math.round((c > 127 ? -step : step) * [1, 0.8, 0.4][i])).toString(16).padStart(2, '0')).join('')}`
  );
}

function nudgeLength(value, pixels) {
  const changed = value.replace(/(?<![\w#.-])(\d*\.?[1-9]\d*)(px|rem|em)\b/, (_, n, unit) => {
    const step = pixels / (unit === 'px' ? 1 : 16);
    return `${+(Number(n) + (Number(n) + step > 0 ? step : -step)).toFixed(4)}${unit}`;
  });
  return changed === value || value.includes('calc(') ? undefined : changed;
}

function wrongValue(kind, { property, value }, random) {
  if (kind === 'color' || kind === 'token') return nudgeColor(value, 48);
  if (kind === 'faint-color') return nudgeColor(value, 12);
  if (property === 'line-height' && /^[\d.]+$/.test(value)) return String(+(Number(value) + 0.25).toFixed(4));
  if (property === 'letter-spacing') return nudgeLength(value, 1);
  const steps = {
    spacing: [4, 8, -8, 16],
    'font-size': [2, -2, 1],
    size: [8, -16, 24],
    shape: property === 'border-radius' ? [8] : [2],
    typography: [4],
  }[kind];
  return /^(font-weight|text-|font-style)/.test(property) ? KEYWORDS[value] : nudgeLength(value, random.pick(steps));
}

/** Declarations in the site's own sources whose rule matches something on the page. */
async function liveDeclarations(browser, site, root) {
  const sheets = site.sass
    ? [compileSass(site, root, 'expanded')]
    : site.css.map((file) => ({ file, css: fs.readFileSync(path.join(root, file), 'utf8') }));
  const found = [];
  for (const { css, sourceMap, file } of sheets) {
    const map = sourceMap && new SourceMapConsumer(sourceMap);
    postcss.parse(css).walkDecls((node) => {
      const start = { line: node.source.start.line, column: node.source.start.column - 1 };
      const origin = map ? map.originalPositionFor(start) : start;
      const source = map ? origin.source?.startsWith('file:') && path.relative(root, fileURLToPath(origin.source)) : file;
      if (!node.parent.selector || !source || !source.startsWith('src/')) return;
      found.push({
        file: source,
        line: origin.line,
        column: origin.column + 1,
        property: node.prop,
        value: node.value,
        selector: node.parent.selector,
        media: node.parent.parent.name === 'media' ? node.parent.parent.params : 'all',
      });
    });
  }
  const live = await visit(browser, root, site, (page) =>
    page.evaluate(
      (all) =>
        all.flatMap((one) => {
          try {
            const element =
              matchMedia(one.media).matches && document.querySelector(one.selector.replace(/::?(before|after)/g, ''));
            const variable = one.value.match(/^var\((--[\w-]+)\)$/);
            return element
              ? { ...one, value: variable ? getComputedStyle(element).getPropertyValue(variable[1]).trim() : one.value }
              : [];
          } catch {
            return [];
          }
        }),
      found,
    ),
  );
  return live.flatMap((one) => {
    const lines = fs.readFileSync(path.join(root, one.file), 'utf8').split('\n');
    const text = lines[one.line - 1].slice(one.column - 1);
    const [whole, head, written] = text.match(new RegExp(`^(${one.property}:\\s*)([^;{}!]*[^;{}!\\s])(\\s*!important)?;`)) ?? [];
    return whole ? { ...one, whole, head, written } : [];
  });
}

function* matchesIn(root, file, pattern) {
  const lines = fs.readFileSync(path.join(root, file), 'utf8').split('\n');
  for (const [index, line] of lines.entries())
    for (const match of line.matchAll(pattern)) yield { file, line: index + 1, column: match.index + 1, oldText: match[0] };
}

function candidates(kind, site, root, declarations, random) {
  if (kind === 'word')
    return [...matchesIn(root, 'index.html', /(?<=>[\w ]*)\b[A-Z][a-z]{4,8}\b(?=[\w ]*<)/g)].map((at) => ({
      ...at,
      newText: at.oldText[0] + [...at.oldText.slice(1)].reverse().join(''),
    }));
  if (site.tailwind) {
    return [...matchesIn(root, 'index.html', /(?<=class="(?:[^"]* )?)[^\s"]+/g)].flatMap((at) => {
      const swap = CLASS_SWAPS[kind]?.find(([pattern]) => pattern.test(at.oldText));
      return swap ? { ...at, newText: at.oldText.replace(...swap) } : [];
    });
  }
  const sassTokens =
    kind !== 'token'
      ? []
      : fs
          .readdirSync(path.join(root, 'src'), { recursive: true })
          .filter((file) => file.endsWith('.scss'))
          .flatMap((file) => [...matchesIn(root, `src/${file}`, /(?<=^\$[\w-]+:\s*)#[\da-fA-F]{6}\b/g)])
          .map((at) => ({ ...at, newText: nudgeColor(at.oldText, 48) }));
  const pattern = kind === 'token' ? /^--/ : PROPERTIES[kind.replace('faint-', '')];
  return sassTokens.concat(
    declarations
      .filter((one) => pattern.test(one.property))
      .flatMap(({ file, line, column, ...one }) => {
        if (kind === 'deleted') return { file, line, column, oldText: one.whole, newText: '' };
        const newText = wrongValue(kind, one, random);
        return newText ? { file, line, column: column + one.head.length, oldText: one.written, newText } : [];
      }),
  );
}

export async function roll(browser, name, site, seed) {
  const root = baseOf(name);
  const random = generator(seed + name);
  const truth = await decode(designOf(name, 'browser'));
  const declarations = site.tailwind ? [] : await liveDeclarations(browser, site, root);
  const tried = new Set();
  const cases = [];
  const keep = async (kind, edits) => {
    const trial = clone(root, path.join(HOME, 'trial'));
    applyEdits(trial, edits);
    build(site, trial);
    const wrong = wrongPixels(truth, await decode(await visit(browser, trial, site, shoot)), 8);
    return wrong >= 60 && cases.push({ id: `${name}-${cases.length + 1}-${kind}`, site: name, kind, edits });
  };
  for (const kind of PLAN) {
    const fresh = random
      .shuffle(candidates(kind, site, root, declarations, random))
      .filter((edit) => !tried.has(`${edit.file}:${edit.line}`));
    for (const edit of fresh.slice(0, 6)) {
      tried.add(`${edit.file}:${edit.line}`);
      if (await keep(kind, [edit])) break;
    }
  }
  const singles = random.shuffle(cases.filter(({ kind }) => !['word', 'token'].includes(kind))).flatMap(({ edits }) => edits);
  await keep('three', singles.slice(0, 3));
  await keep('six', singles.slice(-6));
  return cases;
}
