import { LRUCache } from 'lru-cache';
import type { Edit } from '../../model/report.js';
import { lazy } from '../../model/memo.js';
import { LineIndex, type Position } from '../text-position.js';

/** One version of a file. Equal versions are one object, so whatever is derived from it can be kept by identity. */
export class SourceFile {
  // Parsed trees hang on these objects, and weigh some twenty times their text.
  private static readonly versions = new LRUCache<string, SourceFile>({
    maxSize: 24_000_000,
    sizeCalculation: (file) => file.text.length + 500,
  });

  readonly lines = lazy(() => new LineIndex(this.text));

  private constructor(
    /** Relative to the repository, with forward slashes. */
    readonly path: string,
    readonly text: string,
  ) {}

  static of(path: string, text: string): SourceFile {
    const key = `${text.length}:${path}`;
    const known = SourceFile.versions.get(key);
    if (known?.text === text) return known;
    const file = new SourceFile(path, text);
    SourceFile.versions.set(key, file);
    return file;
  }

  placeOf(offset: number): Position & { file: string } {
    return { file: this.path, ...this.lines().positionOf(offset) };
  }

  edit(start: number, end: number, newText: string): Edit {
    return { ...this.placeOf(start), oldText: this.text.slice(start, end), newText };
  }
}

/** Browsers and compilers drop a byte order mark and may rewrite line endings. */
export function sameText(a: string, b: string): boolean {
  return a === b || a.replaceAll('\r\n', '\n').trim() === b.replaceAll('\r\n', '\n').trim();
}
