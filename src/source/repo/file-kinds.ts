import type { Platform } from '../../model/styles.js';

export const STYLESHEET = /\.(css|pcss|postcss|scss|less)$/i;
export const PREPROCESSED = /\.(scss|less)$/i;
export const SCRIPT = /\.[cm]?[jt]sx?$/i;
export const TEMPLATE =
  /\.(html?|vue|svelte|astro|liquid|twig|php|hbs|handlebars|njk|ejs|erb|cshtml|razor|jinja2?|j2|heex|svg)$/i;

const VENDOR_FOLDER = /(?:^|.*\/)(?:node_modules|vendors?|bower_components|jspm_packages|third[-_]party)\/((?:@[^/]+\/)?[^/]+)/;
const OUTPUT_FOLDER =
  /^(?:(?!src\/)[^/]+\/)*?(dist|build|out|_site|coverage|\.next|\.nuxt|\.output|\.svelte-kit|storybook-static)\//;
const ASIDE =
  /(^|\/)(tests?|__tests__|__mocks__|specs?|e2e|fixtures?|docs?|examples?|stories|design-report|playwright-report|test-results)\/|\.(test|spec|stories)\./;

const PREFERRED: Record<Exclude<Platform, 'auto'>, RegExp> = {
  shopify: /\.liquid$|^assets\//,
  bigcommerce: /^(templates|assets\/scss)\//,
  'html-tailwind': /\.(html?|css)$/,
  react: /\.[jt]sx$|\.module\.\w+$/,
  vue: /\.vue$/,
};

export function isSearchable(name: string): boolean {
  return STYLESHEET.test(name) || SCRIPT.test(name) || TEMPLATE.test(name) || name.endsWith('.json');
}

/** The package that a path belongs to, judged by its folder. */
export function dependencyOf(path: string): string | undefined {
  return VENDOR_FOLDER.exec(path)?.[1].replace(/(\.min)?\.(css|scss|less)$/, '');
}

export function isOutputPath(path: string): boolean {
  return OUTPUT_FOLDER.test(path) || /\.min\.\w+$/.test(path);
}

/** Lower is searched first: the platform's own kind of file, other sources, vendored code, tests and docs, build output. */
export function rankOf(path: string, platform: Platform): number {
  if (dependencyOf(path)) return 2;
  if (isOutputPath(path)) return 4;
  if (ASIDE.test(path)) return 3;
  return platform !== 'auto' && PREFERRED[platform].test(path) ? 0 : 1;
}

/** The name without its folder, extensions and a Sass partial's underscore. */
export function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/^_|(\.min|\.module)?\.\w+$/g, '');
}
