import fs from 'node:fs';
import path from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import { didYouMean } from '../model/suggest.js';
import { readSettings, type RouteOptions } from './settings.js';

export interface DesignRoute {
  /** The path in the folder without scale and extension, such as `blog/post-mobile`. */
  name: string;
  /** Absolute. */
  file: string;
  /** A path under the base URL, or a URL. */
  route: string;
  phone: boolean;
}

const IMAGE_ENDING = /(@\d+(\.\d+)?x)?\.(png|jpe?g|webp|gif|tiff?|avif|svg)$/i;
const DEVICE_ENDING = /-(mobile|tablet|desktop)$/i;

/** As `findDesigns`, but having none is an error. */
export function listDesigns(designsDir: string, options: RouteOptions = {}): DesignRoute[] {
  const designs = findDesigns(designsDir, options);
  if (designs.length) return designs;
  throw new DesignMatchError(`There is no design to check in ${designsDir}. Save an image there, such as home.png.`);
}

/** Every image in the folder and below it, with the route that should look like it. */
export function findDesigns(designsDir: string, options: RouteOptions = {}): DesignRoute[] {
  const { template, routes = {} } = readSettings(designsDir, options);
  const designs = imagesIn(designsDir).map((relative) => {
    // macOS stores accents apart from their letters; people type them together.
    const name = relative.replace(IMAGE_ENDING, '').normalize();
    return { name, page: name.replace(DEVICE_ENDING, ''), file: path.resolve(designsDir, relative) };
  });
  const byName = new Map(Object.entries(routes).map(([name, route]) => [name.normalize(), route]));
  const isLeftOut = (name: string): boolean => foldersOf(name).some((folder) => byName.get(folder) === null);
  if (designs.length) checkNames(byName, designs);

  return designs.flatMap(({ name, page, file }) => {
    const key = [name, page].find((candidate) => byName.has(candidate));
    const route = key === undefined ? (isLeftOut(name) ? null : fill(template, page)) : byName.get(key);
    return route ? [{ name, file, route, phone: /-mobile$/i.test(name) }] : [];
  });
}

/** Hidden entries are skipped: they hold the Figma cache, and the twins that macOS leaves on foreign disks. */
function imagesIn(root: string, prefix = ''): string[] {
  const folder = path.join(root, prefix);
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) => (entry.isDirectory() ? imagesIn(root, `${prefix}${entry.name}/`) : [prefix + entry.name]))
    .filter((name) => IMAGE_ENDING.test(name))
    .sort();
}

function foldersOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** A misspelt name would quietly leave its design at the template's route. */
function checkNames(routes: Map<string, string | null>, designs: { name: string; page: string }[]): void {
  const names = new Set(designs.flatMap(({ name, page }) => [name, page]));
  const folders = new Set(designs.flatMap(({ name }) => foldersOf(name)));
  for (const [name, route] of routes) {
    if (names.has(name) || (route === null && folders.has(name))) continue;
    const hint = didYouMean(name.replace(IMAGE_ENDING, ''), [...names]) || ' Name a design by its path, without the extension.';
    throw new DesignMatchError(`"routes" lists "${name}", but there is no such design.${hint}`);
  }
}

function fill(template: string | undefined, page: string): string {
  const encoded = page.split('/').map(encodeURIComponent).join('/');
  if (template !== undefined) return template.replaceAll('{name}', () => encoded);
  return `/${encoded.replace(/^home$|(?<=^|\/)index$/i, '')}`;
}
