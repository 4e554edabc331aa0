import type { Declaration } from '../css/tree.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { entryOf } from './imports.js';
import { Scope } from './scope.js';

/** The scopes that one built sheet's sources are compiled in. */
export class Scopes {
  private readonly byFile = new Map<SourceFile, Scope>();
  private readonly byEntry = new Map<SourceFile, Scope>();

  constructor(
    private readonly repo: Repository,
    /** The built sheet's name, which tells its entry file from others that import the same partial. */
    private readonly stem: string,
  ) {}

  of(file: SourceFile): Scope {
    return this.byFile.getOrInsertComputed(file, () => {
      const known = [...this.byEntry.values()].find((scope) => scope.files.includes(file));
      if (known) return known;
      const entry = entryOf(this.repo, file, this.stem);
      return this.byEntry.getOrInsertComputed(entry, () => new Scope(this.repo, entry));
    });
  }

  /** Undefined where the declaration is neither Sass nor Less. */
  around({ block }: Pick<Declaration, 'block'>): Scope | undefined {
    return block.syntax === 'scss' || block.syntax === 'less' ? this.of(block.file) : undefined;
  }

  /** The value as it is compiled; undefined where that cannot be told. */
  compile(source: Declaration): string | undefined {
    const isDynamic = source.bare === 'expression' || /[$@{]/.test(source.value) || /\b(theme|--\w+|v-bind)\(/.test(source.value);
    const scope = isDynamic || source.value.includes('(') ? this.around(source) : undefined;
    return scope ? scope.valueOf(source) : isDynamic ? undefined : source.value;
  }
}
