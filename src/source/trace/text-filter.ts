import { memoByObject } from '../../model/memo.js';
import type { SourceFile } from '../repo/source-file.js';

/** The ways in which a file's text may differ from the names that it is compiled to. */
const traitsOf = memoByObject(({ path, text }: SourceFile) => ({
  joinsSuffixes: /&[\w-]/.test(text),
  isModule: path.includes('.module.') || /<style[^>]*\bmodule\b/.test(text),
  interpolatedStarts: [...text.matchAll(/\.([\w-]+)[#@]\{/g)].map(([, start]) => start),
}));

/** A quick test of whether a file can be the source of one of these selectors, so that few files are parsed. */
export function textFilterFor(selectors: readonly string[]): (file: SourceFile) => boolean {
  const lists = selectors.map(
    (selector) => selector.replace(/:[\w-]+\(.*?\)|\[.*?\]/g, ' ').match(/(?<![\w:-])[A-Za-z_][\w-]*/g) ?? [],
  );
  return (file) => {
    const { text } = file;
    const { joinsSuffixes, isModule, interpolatedStarts } = traitsOf(file);
    const isWritten = (name: string): boolean =>
      text.includes(name) ||
      (joinsSuffixes && name.split(/[_-]+/).every((piece) => text.includes(piece))) ||
      (isModule && name.split(/_+|--/).some((piece) => piece && text.includes(`.${piece}`))) ||
      interpolatedStarts.some((start) => name.startsWith(start));
    return lists.some((names, index) =>
      names.length > 0 ? names.every(isWritten) : text.includes(selectors[index].slice(0, 5)) || text.includes('@theme'),
    );
  };
}
