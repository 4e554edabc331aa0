import path from 'node:path';
import { dependencyOf, PREPROCESSED, stemOf } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { memoByObject } from '../../model/memo.js';

const STATEMENT = /^[ \t\uFEFF]*@(?:import|use|forward)\s*(?:\([^)]*\)\s*)?((?:["'][^"'\n]+["'][\s,]*)+)/gm;

/** The names that a file imports, read without parsing it. */
export const requestsOf = memoByObject((file: SourceFile): string[] =>
  [...file.text.matchAll(STATEMENT)].flatMap(([, list]) => quotedIn(list)),
);

export function quotedIn(text: string): string[] {
  return [...text.matchAll(/["']([^"']+)["']/g)].map(([, name]) => name);
}

/** Looks beside the importer, in the usual load paths and aliases, and then in the installed packages. */
export function resolveImport(repo: Repository, request: string, from: SourceFile): SourceFile | undefined {
  if (/^(sass:|https?:|\/\/)/.test(request)) return undefined;
  const name = request.replace(/^(pkg:|[@~]\/|~|\/)/, '');
  const base = path.posix.basename(name);
  const partial = path.posix.join(path.posix.dirname(name), `_${base}`);
  const spellings = /\.(scss|less|css)$/.test(name)
    ? [name, partial]
    : from.path.endsWith('.less')
      ? [`${name}.less`]
      : [`${partial}.scss`, `${name}.scss`, `${name}/_index.scss`, `${name}/index.scss`, `${name}.less`, `${name}.css`];
  const folder = path.posix.dirname(from.path);
  for (const start of name.startsWith('.') ? [folder] : [folder, '.', 'src']) {
    for (const spelling of spellings) {
      const file = repo.read(path.posix.join(start, spelling));
      if (file) return repo.readInside(file.path);
    }
  }
  for (const spelling of spellings) {
    const installed = name.startsWith('.') ? undefined : repo.readPackageFile(spelling, folder);
    if (installed) return installed;
  }
  const listed = repo.list(PREPROCESSED).filter((file) => spellings.some((spelling) => file.endsWith(`/${spelling}`)));
  return listed.length === 1 ? repo.read(listed[0]) : undefined;
}

/** The file at the top of the imports that lead to this one. `hint` is the built sheet's stem. */
export function entryOf(repo: Repository, file: SourceFile, hint: string): SourceFile {
  // A package's partials import each other, and are reached from the project's file that imports the package.
  const users = dependencyOf(file.path)
    ? repo
        .search(PREPROCESSED, (text) => /@(import|use|forward)/.test(text))
        .filter((other) => !dependencyOf(other.path) && importClosure(repo, other).has(file))
    : [];
  const seen = new Set(users.length > 0 ? users : [file]);
  const entries: SourceFile[] = [];
  for (const current of seen) {
    const stem = stemOf(current.path) === 'index' ? path.posix.basename(path.posix.dirname(current.path)) : stemOf(current.path);
    const importers = repo
      .search(PREPROCESSED, (text) => text.includes(stem))
      .filter((other) =>
        requestsOf(other).some((request) => request.includes(stem) && resolveImport(repo, request, other) === current),
      );
    if (importers.length === 0) entries.push(current);
    for (const importer of importers) seen.add(importer);
  }
  const own = entries.filter((entry) => repo.rank(entry.path) <= 1);
  return own.find((entry) => stemOf(entry.path) === hint) ?? own[0] ?? entries[0] ?? file;
}

/** A file and all that it imports. */
export function importClosure(repo: Repository, entry: SourceFile): Set<SourceFile> {
  const files = new Set([entry]);
  for (const file of files) {
    for (const request of requestsOf(file)) {
      const imported = resolveImport(repo, request, file);
      if (imported) files.add(imported);
    }
  }
  return files;
}
