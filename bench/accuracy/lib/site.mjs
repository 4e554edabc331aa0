// Lays a site out on disk, builds its CSS, and draws its design images.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as sass from 'sass-embedded';
import sharp from 'sharp';
import { decode, shoot, visit } from './browser.mjs';

export const HOME = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const MODULES = path.join(HOME, 'node_modules');
export const FLAVOURS = { browser: 'browser.png', export: 'export.png', jpeg: 'export.jpg', retina: 'export@2x.png' };
export const baseOf = (name) => path.join(HOME, 'base', name, 'repo');
export const designOf = (name, flavour) => path.join(HOME, 'base', name, FLAVOURS[flavour]);

/** Copies are hard links, so a file is replaced, never written through. */
export function put(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, text);
}

export function clone(from, to) {
  fs.rmSync(to, { recursive: true, force: true });
  fs.mkdirSync(path.dirname(to), { recursive: true });
  execFileSync('cp', ['-al', from, to]);
  return to;
}

/** Applies `{file, line, column, oldText, newText}` edits, last first. Throws where `oldText` is not at its position. */
export function applyEdits(root, edits) {
  const unique = [
    ...new Map(edits.map((edit) => [JSON.stringify([edit.file, edit.line, edit.column, edit.newText]), edit])).values(),
  ];
  for (const edit of unique.sort((a, b) => b.line - a.line || b.column - a.column)) {
    const file = path.resolve(root, edit.file);
    if (/^(\.\.|node_modules|dist)(\/|$)/.test(path.relative(root, file)))
      throw new Error(`${edit.file} is not the project's source`);
    const text = fs.readFileSync(file, 'utf8');
    const at =
      text
        .split('\n')
        .slice(0, edit.line - 1)
        .reduce((sum, line) => sum + line.length + 1, 0) +
      edit.column -
      1;
    if (!text.startsWith(edit.oldText, at))
      throw new Error(`${edit.file}:${edit.line}:${edit.column} does not hold ${JSON.stringify(edit.oldText)}`);
    put(file, text.slice(0, at) + edit.newText + text.slice(at + edit.oldText.length));
  }
}

export function compileSass(site, root, style) {
  return sass.compile(path.join(root, site.sass), {
    loadPaths: [path.join(root, 'node_modules')],
    sourceMap: true,
    style,
    logger: sass.Logger.silent,
  });
}

export function build(site, root) {
  const out = path.join(root, 'dist/styles.css');
  if (site.tailwind) {
    fs.rmSync(out, { force: true });
    execFileSync(path.join(MODULES, '.bin/tailwindcss'), ['-i', site.tailwind, '-o', out], { cwd: root, stdio: 'pipe' });
  } else if (site.sass) {
    const { css, sourceMap } = compileSass(site, root, site.map ? 'expanded' : 'compressed');
    put(out, site.map ? `${css}\n/*# sourceMappingURL=styles.css.map */\n` : css);
    const sources = sourceMap.sources.map((url) =>
      url.startsWith('file:') ? path.relative(path.dirname(out), fileURLToPath(url)) : url,
    );
    if (site.map) put(`${out}.map`, JSON.stringify({ ...sourceMap, sources }));
  }
}

function fontFaces(families) {
  return families
    .flatMap((family) => {
      const id = family.toLowerCase().replaceAll(' ', '-');
      return fs.readdirSync(path.join(MODULES, '@fontsource', id, 'files')).flatMap((file) => {
        const [, weight, style] = file.match(/-latin-(\d+)-(\w+)\.woff2$/) ?? [];
        return weight
          ? `@font-face { font-family: "${family}"; font-weight: ${weight}; font-style: ${style}; src: url(node_modules/@fontsource/${id}/files/${file}); }\n`
          : [];
      });
    })
    .join('');
}

/** The site's markup with no script and nothing from another host. Several pages are stacked into one. */
async function markup(browser, site) {
  const source = path.join(MODULES, site.from);
  const pages = [];
  for (const page of site.html) {
    pages.push(
      site.render
        ? await visit(
            browser,
            path.join(source, site.render),
            { viewport: site.viewport, page },
            async (open) => (await open.waitForTimeout(1500), open.content()),
          )
        : fs.readFileSync(path.join(source, page), 'utf8'),
    );
  }
  const links = ['fonts.css', ...(site.links ?? []), ...(site.sass || site.tailwind ? ['dist/styles.css'] : [])];
  const rest = pages
    .slice(1)
    .map((html) => html.match(/<body[^>]*>([^]*)<\/body>/)[1])
    .join('');
  return pages[0]
    .replace('</body>', () => `${rest}</body>`)
    .replace(/<script[^]*?<\/script>|<link[^>]*>|<iframe[^]*?<\/iframe>/g, '')
    .replace(/\s(src|srcset)="https?:[^"]*"|\sautofocus\b/g, '')
    .replace(/url\(['"]?https?:[^)]*\)/g, 'none')
    .replace(/\ssrc="(\.{0,2}\/)+/g, ' src="')
    .replace('</head>', `${links.map((href) => `<link rel="stylesheet" href="${href}">\n`).join('')}</head>`);
}

/** A stand-in for a design tool's rasteriser: drawn three times as large, then averaged down to true area coverage. */
async function supersample(page, { width, height }) {
  const out = Buffer.alloc(width * height * 3);
  for (let top = 0; top < height; top += 1500) {
    const rows = Math.min(1500, height - top);
    const big = await decode(await shoot(page, { x: 0, y: top, width, height: rows }));
    for (let y = 0; y < rows; y++)
      for (let x = 0; x < width; x++)
        for (let channel = 0; channel < 3; channel++) {
          let sum = 0;
          for (let k = 0; k < 9; k++) sum += big.data[((y * 3 + Math.floor(k / 3)) * big.width + x * 3 + (k % 3)) * 3 + channel];
          out[((top + y) * width + x) * 3 + channel] = Math.round(sum / 9);
        }
  }
  return sharp(out, { raw: { width, height, channels: 3 } });
}

/** Makes the correct version of a site and its designs, once. */
export async function prepare(browser, name, site) {
  const root = baseOf(name);
  if (fs.existsSync(designOf(name, 'retina'))) return;
  fs.rmSync(root, { recursive: true, force: true });
  for (const [from, to] of Object.entries(site.copy))
    fs.cpSync(path.join(MODULES, site.from, from), path.join(root, to), { recursive: true });
  fs.symlinkSync(MODULES, path.join(root, 'node_modules'));
  put(path.join(root, '.gitignore'), 'dist\nnode_modules\n');
  put(
    path.join(root, 'package.json'),
    JSON.stringify({ name, private: true, devDependencies: site.tailwind ? { tailwindcss: '^4' } : {} }),
  );
  put(path.join(root, 'fonts.css'), fontFaces(site.fonts));
  put(path.join(root, 'index.html'), await markup(browser, site));
  if (site.tailwind)
    put(
      path.join(root, site.tailwind),
      fs.readFileSync(path.join(root, site.tailwind), 'utf8').replace(/@import url\('https[^)]*\)[^;]*;/, ''),
    );
  build(site, root);
  const png = await visit(browser, root, site, shoot);
  put(designOf(name, 'browser'), png);
  const size = await sharp(png).metadata();
  const image = await visit(browser, root, { ...site, scale: 3 }, (page) => supersample(page, size));
  await image.clone().png().toFile(designOf(name, 'export'));
  await image.clone().jpeg({ quality: 85 }).toFile(designOf(name, 'jpeg'));
  put(designOf(name, 'retina'), await visit(browser, root, { ...site, scale: 2 }, shoot));
}
