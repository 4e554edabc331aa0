import path from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { bestOf } from '../../model/lists.js';
import { TEMPLATE } from './file-kinds.js';
import type { Repository } from './repository.js';
import type { SourceFile } from './source-file.js';

const WEB_ROOTS = ['', 'public/', 'static/', 'src/', 'dist/', 'build/', 'out/'];

export function urlPathOf(url: string): string {
  return unescape(URL.parse(url)?.pathname ?? '');
}

/** The files that a server may have answered a URL with, the longest match of its path first. */
export function* filesAtUrl(repo: Repository, url: string): Generator<SourceFile> {
  const parsed = URL.parse(url);
  const onDisk = parsed?.protocol === 'file:' && !parsed.host;
  const segments = urlPathOf(url).split('/').filter(Boolean);
  const names = onDisk
    ? [repo.relative(fileURLToPath(parsed))]
    : segments.flatMap((_, index) => WEB_ROOTS.map((folder) => path.posix.join(folder, ...segments.slice(index))));
  for (const name of names) {
    const file = repo.read(name) && repo.readInside(name);
    if (file) yield file;
  }
}

/** The page's own HTML file, where it is a source file. */
export function documentFileOf(repo: Repository, documentUrl: string): SourceFile | undefined {
  const url = documentUrl.replace(/[?#].*/, '');
  const urls = /\.html?$/i.test(url) ? [url] : url.endsWith('/') ? [`${url}index.html`] : [`${url}.html`, `${url}/index.html`];
  const direct = urls.flatMap((one) => [...filesAtUrl(repo, one)]).filter((file) => repo.isEditable(file));
  const names = [...direct.map((file) => file.path), ...urls.flatMap((one) => withSuffixOf(repo.list(TEMPLATE), urlPathOf(one)))];
  const best = withSuffixOf([...new Set(names)], ...urls.map(urlPathOf));
  const file = best.length === 1 ? repo.read(best[0]) : direct.find((one) => best.includes(one.path));
  return file && repo.isEditable(file) ? file : undefined;
}

/** The paths that share the most trailing segments, and at least the file's name, with one of the targets. */
export function withSuffixOf(paths: readonly string[], ...targets: string[]): string[] {
  const tails = targets.map((target) => target.split('/').reverse());
  const named = paths.filter((file) => tails.some(([name]) => file.endsWith(name)));
  return bestOf(named, (file) => {
    const segments = file.split('/').reverse();
    const shared = tails.map((tail) =>
      [...segments, undefined].findIndex((segment, index) => !segment || segment !== tail[index]),
    );
    return Math.max(...shared) || -Infinity;
  });
}
