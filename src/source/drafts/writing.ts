import type { DesignToken, Token } from '../../model/report.js';
import type { Change, Draft } from '../../model/styles.js';
import type { Units } from '../css/numbers.js';
import { ancestryOf, type Declaration } from '../css/tree.js';
import { substituteVariables } from '../css/values.js';
import { lazy } from '../../model/memo.js';
import type { Place, Scope } from '../preprocessor/scope.js';
import { STYLESHEET } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { Habits } from '../tokens/habits.js';

/** A change, and the project in which it is to be made. */
export interface Request {
  repo: Repository;
  change: Change;
  designTokens: DesignToken[];
}

/** All that decides how a value is written at one place. */
export interface Writing extends Request {
  at: Place;
  scope?: Scope;
  /** The variable or custom property whose value is being written. */
  defines?: Declaration;
  isCustomProperty: boolean;
  literalsOnly?: boolean;
  /** The file's name, the selectors and the element's classes, in lower case: what the place is about. */
  context: string;
  styleFiles: () => SourceFile[];
  habits: () => Habits;
}

/** One way to write a setting's value. */
export interface Choice {
  text: string;
  /** What the build makes of the text. */
  emitted: string;
  /** What it resolves to in the page. */
  value: string;
  token?: Token;
}

/** A draft whose effects are still values of longhands. */
export interface Rewrite extends Omit<Draft, 'effects' | 'confidence'> {
  values: Map<string, string>;
}

export const MAX_CHOICES = 4;

/** Enough to learn a project's habits from. */
const SAMPLED_FILES = 60;

export function writingAt(request: Request, at: Place | Declaration, scope?: Scope): Writing {
  const { repo, change } = request;
  const { file } = at.block;
  const styleFiles = lazy(() => {
    const related = scope?.files.filter((one) => !repo.ownerOf(one)) ?? [];
    const sample = (): SourceFile[] =>
      repo
        .list(STYLESHEET)
        .filter((path) => repo.rank(path) <= 1)
        .slice(0, SAMPLED_FILES)
        .flatMap((path) => repo.read(path) ?? [])
        .filter((one) => !repo.ownerOf(one));
    return [...new Set([file, ...(related.length > 1 ? related : sample())])];
  });
  const defines = 'property' in at && /^(--|\$|@)/.test(at.property) ? at : undefined;
  const { element } = change.site;
  const context = [
    file.path,
    ...ancestryOf(at.block).map(({ prelude }) => prelude),
    ...element.classes,
    /^h\d$/.test(element.tag) ? `heading ${element.tag}` : element.tag,
  ];
  return {
    ...request,
    at,
    scope,
    defines,
    isCustomProperty: defines?.property.startsWith('--') ?? false,
    context: context.join(' ').toLowerCase(),
    styleFiles,
    habits: lazy(() => new Habits(styleFiles())),
  };
}

/** What the build makes of source text, where that can be told. */
export function compiled({ scope, at }: Writing, text: string): string | undefined {
  return scope ? scope.evaluate(text, at) : /[$@{]/.test(text) ? undefined : text;
}

/** What source text comes to in the page, where that can be told. */
export function resolved(writing: Writing, text: string): string | undefined {
  const built = compiled(writing, text);
  return built && substituteVariables(built, writing.change.variables);
}

/** In `font-size` an em is the parent's size, which is not known here. */
export function unitsFor({ rootFontSizePx, fontSizePx }: Change, property: string): Units {
  return {
    px: 1,
    pt: 4 / 3,
    rem: rootFontSizePx,
    ...(property !== 'font-size' && { em: fontSizePx }),
    ...(property === 'line-height' && { '': fontSizePx, '%': fontSizePx / 100 }),
  };
}
