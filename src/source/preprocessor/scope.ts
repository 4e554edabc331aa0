import { sheetsOf } from '../css/parse.js';
import { ancestryOf, isVariable, type Block, type Declaration } from '../css/tree.js';
import { splitList } from '../css/words.js';
import { stemOf } from '../repo/file-kinds.js';
import type { Repository } from '../repo/repository.js';
import type { SourceFile } from '../repo/source-file.js';
import { evaluate, REFERENCE } from './evaluate.js';
import { quotedIn, requestsOf, resolveImport } from './imports.js';

/** A place in the sources at which variables are read. */
export interface Place {
  block: Block;
  start: number;
}

/** New values for some definitions. */
export type Overrides = ReadonlyMap<Declaration, string>;

/** A Sass module, or with `@import` and Less the one namespace that all files share. */
class Module {
  /** The definitions that take effect, in the order of compilation. */
  readonly variables = new Map<string, { definition: Declaration; time: number }[]>();
  /** Used modules by the prefix of their references: 'name.', or '' for `as *`. */
  readonly used: { prefix: string; module: Module }[] = [];
  readonly forwarded: { prefix: string; module: Module }[] = [];

  own(name: string, time = Infinity): Declaration | undefined {
    return this.variables.get(name)?.findLast((entry) => entry.time < time)?.definition;
  }

  exported(name: string): Declaration | undefined {
    const inner = this.forwarded.filter(({ prefix }) => name.startsWith(`$${prefix}`));
    return (
      this.own(name) ?? inner.map(({ prefix, module }) => module.exported(`$${name.slice(prefix.length + 1)}`)).find(Boolean)
    );
  }

  names(): string[] {
    return [
      ...this.variables.keys(),
      ...this.forwarded.flatMap(({ prefix, module }) => module.names().map((name) => `$${prefix}${name.slice(1)}`)),
    ];
  }
}

const DEFINES_VARIABLES = /^\uFEFF?[$@][\w-]+\s*:|^[ \t]*@(use|forward)\b|<style/m;
const MAX_DEPTH = 40;

/** The Sass or Less variables of one entry file and all that it imports. */
export class Scope {
  /** Each file's module, and the time at which compilation passed each of its imports and definitions. */
  private readonly visits = new Map<SourceFile, { module: Module; marks: { start: number; time: number }[] }>();
  private readonly modules = new Map<SourceFile, Module>();
  private readonly values = new Map<Declaration, string | undefined>();
  private time = 0;

  constructor(
    private readonly repo: Repository,
    readonly entry: SourceFile,
  ) {
    this.visit(entry, new Module(), new Map());
  }

  get files(): SourceFile[] {
    return [...this.visits.keys()];
  }

  /** Every top-level definition that takes effect. */
  definitions(): Declaration[] {
    const modules = new Set([...this.visits.values()].map(({ module }) => module));
    return [...modules].flatMap(({ variables }) => [...variables.values()].flat().map(({ definition }) => definition));
  }

  /** The definition that a reference means at a place. Undefined also for a mixin's parameter and a loop's variable. */
  resolve(reference: string, at: Place): Declaration | undefined {
    const name = reference.replaceAll('_', reference.includes('$') ? '-' : '_');
    const isLazy = name.startsWith('@');
    const ancestry = ancestryOf(at.block);
    for (const block of ancestry.slice(0, -1)) {
      const local = block.children.findLast(
        (node) => node.kind === 'declaration' && node.property === reference && (isLazy || node.start < at.start),
      );
      if (local) return local as Declaration;
      if (
        /^(mixin|function|each|for)$/.test(block.name) &&
        block.prelude
          .split(/ (?:in|from) /)[0]
          .match(REFERENCE)
          ?.includes(reference)
      )
        return undefined;
    }
    const visit = this.visits.get(at.block.file);
    if (!visit) return undefined;
    const later = isLazy || ancestry.some((block) => block.name === 'mixin' || block.name === 'function');
    const time = later ? Infinity : visit.marks.find(({ start }) => start >= at.start)?.time;
    const used = visit.module.used.filter(({ prefix }) => name.startsWith(`${prefix.replaceAll('_', '-')}$`));
    return (
      visit.module.own(name, time) ?? used.map(({ prefix, module }) => module.exported(name.slice(prefix.length))).find(Boolean)
    );
  }

  /** The references that may be written at a place. */
  referencesAt(at: Place): string[] {
    const module = this.visits.get(at.block.file)?.module ?? new Module();
    const locals = ancestryOf(at.block).flatMap(({ children }) =>
      children.flatMap((node) => (node.kind === 'declaration' && isVariable(node) ? node.property : [])),
    );
    const used = module.used.flatMap(({ prefix, module: other }) =>
      other
        .names()
        .filter((name) => !name.startsWith('$-'))
        .map((name) => prefix + name),
    );
    return [...new Set([...locals, ...module.variables.keys(), ...used])];
  }

  evaluate(value: string, at: Place, overrides?: Overrides, depth = 0): string | undefined {
    return evaluate(value, (reference) => {
      const definition = this.resolve(reference, at);
      return definition && this.valueOf(definition, overrides, depth + 1);
    });
  }

  valueOf(declaration: Declaration, overrides?: Overrides, depth = 0): string | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const compute = (): string | undefined =>
      this.evaluate(overrides?.get(declaration) ?? declaration.value, declaration, overrides, depth);
    return overrides ? compute() : this.values.getOrInsertComputed(declaration, compute);
  }

  /** The definitions that a value draws on, directly or not, nearest first. */
  inputsOf(value: string, at: Place): Declaration[] {
    const direct = (text: string, place: Place): Declaration[] =>
      (text.replace(/@\{/g, '@').match(REFERENCE) ?? []).flatMap((one) => this.resolve(one, place) ?? []);
    const found = new Set(direct(value, at));
    for (const definition of found) for (const input of direct(definition.value, definition)) found.add(input);
    return [...found];
  }

  private visit(file: SourceFile, module: Module, configured: Map<string, Declaration>): void {
    if (this.visits.has(file)) return;
    const marks: { start: number; time: number }[] = [];
    this.visits.set(file, { module, marks });
    // Most files of a framework define no variable, and need no parsing.
    if (!DEFINES_VARIABLES.test(file.text)) {
      for (const request of requestsOf(file)) this.include(request, file, module, configured);
    } else {
      for (const node of sheetsOf(this.repo, file).flatMap(({ children }) => children)) {
        marks.push({ start: node.start, time: ++this.time });
        if (node.kind === 'declaration') this.define(node, module, configured);
        else if (node.name === 'import')
          for (const request of quotedIn(node.prelude)) this.include(request, file, module, configured);
        else if (node.name === 'use' || node.name === 'forward') this.use(node, module, configured);
      }
    }
    marks.push({ start: Infinity, time: ++this.time });
  }

  private define(written: Declaration, module: Module, configured: Map<string, Declaration>): void {
    if (!isVariable(written)) return;
    const name = written.property.replaceAll('_', written.property[0] === '$' ? '-' : '_');
    const isDefault = written.flags.includes('default');
    if (isDefault && (module.own(name)?.value ?? 'null') !== 'null') return;
    const definition = (isDefault && configured.get(name)) || written;
    module.variables.getOrInsertComputed(name, () => []).push({ definition, time: this.time });
  }

  private include(request: string, from: SourceFile, module: Module, configured: Map<string, Declaration>): void {
    const file = resolveImport(this.repo, request, from);
    if (file) this.visit(file, module, configured);
  }

  private use(statement: Block, user: Module, inherited: Map<string, Declaration>): void {
    const [request = ''] = quotedIn(statement.prelude);
    const file = resolveImport(this.repo, request, statement.file);
    if (!file) return;
    const isNew = !this.modules.has(file);
    const module = this.modules.getOrInsertComputed(file, () => new Module());
    if (isNew)
      this.visit(file, module, new Map([...(statement.name === 'forward' ? inherited : []), ...configurationOf(statement)]));
    const alias = /["']\s+as\s+([\w*-]+)/.exec(statement.prelude)?.[1];
    if (statement.name === 'use')
      user.used.push({ prefix: alias === '*' ? '' : `${alias ?? stemOf(request.replace('pkg:', ''))}.`, module });
    else if (isNew || this.visits.get(file)?.marks.at(-1)?.start === Infinity)
      user.forwarded.push({ prefix: alias?.replace('*', '') ?? '', module });
  }
}

/** The variables of `@use "x" with (…)`, as definitions in the file that sets them. */
function configurationOf(statement: Block): [string, Declaration][] {
  const text = statement.file.text
    .slice(statement.start, statement.end)
    .replace(/\/\/.*/g, (comment) => ' '.repeat(comment.length));
  const open = /\bwith\s*\(/.exec(text);
  if (!open || !statement.parent) return [];
  const block = statement.parent;
  const base = open.index + open[0].length;
  return splitList(text.slice(base, text.lastIndexOf(')'))).flatMap((entry) => {
    const [, head, property, value] = /^((\$[\w-]+)\s*:\s*)([^]*?)(\s*!default)?$/.exec(entry.text) ?? [];
    if (!head) return [];
    const start = statement.start + base + entry.start;
    const [valueStart, valueEnd] = [start + head.length, start + head.length + value.length];
    return [[property, { kind: 'declaration', block, property, value, flags: '', start, valueStart, valueEnd, end: valueEnd }]];
  });
}
