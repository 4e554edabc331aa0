import path from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import { didYouMean } from '../model/suggest.js';
import type { Listing } from './events.js';
import { runPlaywright } from './playwright.js';

/** A file filter that selects no spec. */
export const NO_SPECS = ['/^$/', '--pass-with-no-tests'];

/** Loads the config, and the specs that `args` select, without running anything. */
export async function listSpecs(configFile: string, args: string[], signal?: AbortSignal): Promise<Listing> {
  const { listing, errors } = await runPlaywright({ configFile, args: ['--list', '--pass-with-no-tests', ...args], signal });
  signal?.throwIfAborted();
  if (errors.length) throw new DesignMatchError(`Playwright could not load the specs: ${errors[0]}`);
  return listing;
}

/**
 * Playwright's file filters for exactly the named specs. A name is a file or folder from the root, or else the last
 * segments of a spec's path; a file may end in `:line`.
 */
export async function specFilters(root: string, configFile: string, names: string[], signal?: AbortSignal): Promise<string[]> {
  const wanted = names.map((name) => {
    if (name.startsWith('-')) throw new DesignMatchError(`"${name}" is a flag, not a spec. Name a spec file or a folder.`);
    const [, file = '', line] = /^(.*?)(?::(\d+))?$/s.exec(name) ?? [];
    return { name, line, exact: path.resolve(root, file), tail: path.join(path.sep, file) };
  });
  // Playwright reads a file argument as a regular expression.
  // Only the candidates are loaded, so that a broken spec elsewhere does not stand in the way.
  const candidates = wanted.flatMap(({ exact, tail }) => [`/^${RegExp.escape(exact)}/`, `/${RegExp.escape(tail)}$/`]);
  const { tests } = await listSpecs(configFile, candidates, signal);
  const files = [...new Set(tests.map(({ file }) => file))];

  const filters: string[] = [];
  for (const { name, line, exact, tail } of wanted) {
    const named = files.filter((file) => file === exact || file.startsWith(path.join(exact, path.sep)));
    const found = named.length ? named : files.filter((file) => file.endsWith(tail));
    if (!found.length) {
      const all = await listSpecs(configFile, [], signal);
      const known = all.tests.flatMap(({ file }) => [path.relative(root, file), path.basename(file)]);
      throw new DesignMatchError(`No spec is named "${name}".${didYouMean(name, [...new Set(known)]) || ' See list_specs.'}`);
    }
    const isFolder = named.length > 0 && !named.includes(exact);
    if (isFolder) filters.push(`/^${RegExp.escape(path.join(exact, path.sep))}/`);
    else filters.push(...found.map((file) => `/^${RegExp.escape(file)}$/${line ? `:${line}` : ''}`));
  }
  return filters;
}
