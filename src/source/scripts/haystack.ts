import type { LiveSheet } from '../../model/styles.js';
import { SCRIPT } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { Haystack } from '../trace/search-tracer.js';
import { camelCase } from './object-keys.js';
import { loadScriptReader } from './script-styles.js';

const HAS_STYLES = /\bstyled\b|\bcss\s*[`(]|\b(css|sx|styles)=\{|createGlobalStyle|injectGlobal/;

/** The scripts to search, where styled-components or Emotion made the sheet. */
export async function scriptHaystack(repo: Repository, { attributes }: LiveSheet): Promise<Haystack | undefined> {
  if (!('data-styled' in attributes || 'data-emotion' in attributes)) return undefined;
  const reader = await loadScriptReader();
  return {
    files: () => repo.search(SCRIPT, (text) => HAS_STYLES.test(text)),
    rootsOf: reader.rootsOf,
    isPreferred: () => false,
    // Prefixes and the browser's serialisation add properties, so only the first word of a third of them is asked for.
    mayHold: ({ text }, { declarations }) =>
      declarations.filter(({ property }) => text.includes(property.split('-')[0]) || text.includes(camelCase(property))).length *
        3 >=
      declarations.length,
    compile: ({ value, bare }) => (bare === 'expression' || value.includes('${') ? undefined : value),
  };
}
