import type { LiveSheet } from '../../model/styles.js';
import { sheetsOf, type Sheet } from '../css/parse.js';
import type { Declaration } from '../css/tree.js';

import { PREPROCESSED, STYLESHEET, stemOf } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import { sameText, type SourceFile } from '../repo/source-file.js';
import { documentFileOf, filesAtUrl, urlPathOf, withSuffixOf } from '../repo/urls.js';
import type { BuiltRule, BuiltSheet } from './built-sheet.js';
import type { Tracer } from './tracer.js';

/** The file that a development server names as a style element's origin. */
export function devFileOf(repo: Repository, { attributes }: LiveSheet): SourceFile | undefined {
  const id = attributes['data-vite-dev-id']?.replace(/\?.*/, '');
  return id ? repo.readInside(repo.relative(id)) : undefined;
}

/** The file on disk that has a linked sheet's very text, be it a source or build output. */
export function servedFileOf(repo: Repository, { url, text }: LiveSheet): SourceFile | undefined {
  if (!url) return undefined;
  for (const file of filesAtUrl(repo, url)) if (sameText(file.text, text)) return file;
  const named = repo.list(STYLESHEET).filter((file) => stemOf(file) === stemOf(urlPathOf(url)));
  const equal = named.filter((file) => sameText(repo.read(file)?.text ?? '', text));
  const [best] = withSuffixOf(equal, urlPathOf(url));
  return best ? repo.read(best) : undefined;
}

/** Whether a Sass or Less file of the same name says that a committed sheet is compiled. */
export function hasPreprocessedTwin(repo: Repository, file: SourceFile): boolean {
  const stem = stemOf(file.path);
  return repo.list(PREPROCESSED).some((other) => stemOf(other) === stem && !/(^|\/)_[^/]*$/.test(other) && repo.rank(other) <= 1);
}

/** The style element of the page's own file, or of the file that the development server names, with this text. */
export function styleElementOf(repo: Repository, sheet: LiveSheet): Sheet | undefined {
  const file = devFileOf(repo, sheet) ?? documentFileOf(repo, sheet.documentUrl);
  return (
    file &&
    sheetsOf(repo, file).find(({ start, end, syntax }) => syntax === 'css' && sameText(file.text.slice(start, end), sheet.text))
  );
}

/** Both texts parse alike, so rules and declarations correspond by their order. */
export function servedTracer(built: BuiltSheet, source: BuiltSheet): Tracer {
  const across = (declaration: Declaration, from: BuiltSheet, to: BuiltSheet): Declaration[] => {
    const rule = from.ruleOf(declaration) as BuiltRule | undefined;
    const other = rule && to.rules.at(rule.index)?.declarations.at(rule.declarations.indexOf(declaration));
    return other ? [other] : [];
  };
  return {
    via: 'served-file',
    blockOf: (rule) => source.rules[rule.index]?.block,
    sourceOf: (declaration) => across(declaration, built, source)[0],
    outputsOf: (declaration) => across(declaration, source, built),
  };
}
