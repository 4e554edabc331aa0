import type { ts } from 'ts-morph';
import { parseRange } from '../css/parse.js';
import { ROOT, type Block, type Declaration, type StyleNode } from '../css/tree.js';
import { lazy, memoByObject } from '../../model/memo.js';
import type { SourceFile } from '../repo/source-file.js';
import { kebabCase, UNITLESS } from './object-keys.js';

const STYLE_MAKER = /^(styled\b|css$|createGlobalStyle|injectGlobal)/;
const GLOBAL = /^(createGlobalStyle|injectGlobal)/;
const MAX_DEPTH = 10;

/** TypeScript takes a third of a second to load, so only a page with styles in scripts pays for it. */
export const loadScriptReader = lazy(async () => new ScriptReader((await import('ts-morph')).ts));

/** Finds the styles in scripts. A global style's root has the prelude ':root'; any other stands under a generated class. */
class ScriptReader {
  private readonly treeOf = memoByObject(({ path, text }: SourceFile) =>
    this.compiler.createSourceFile(path.endsWith('.ts') ? 'a.ts' : 'a.tsx', text, this.compiler.ScriptTarget.Latest, true),
  );

  readonly rootsOf = memoByObject((file: SourceFile): Block[] => {
    const { compiler } = this;
    return this.nodesIn(this.treeOf(file)).flatMap((node): Block[] => {
      if (compiler.isTaggedTemplateExpression(node) && STYLE_MAKER.test(node.tag.getText())) {
        return [Object.assign(this.template(file, node.template), { prelude: this.isGlobal(node, node.tag) ? ROOT : '' })];
      }
      const isCall =
        compiler.isCallExpression(node) &&
        STYLE_MAKER.test(node.expression.getText()) &&
        !/(^styled|\.attrs|\.withConfig)$/.test(node.expression.getText());
      const isProp = compiler.isJsxAttribute(node) && /^(css|sx|styles)$/.test(node.name.getText());
      const holders: readonly ts.Node[] = isCall ? node.arguments : isProp && node.initializer ? [node.initializer] : [];
      return holders
        .flatMap((holder) => this.objectsOf(holder))
        .map((object) => this.object(file, object, undefined, this.isGlobal(node, isCall ? node.expression : node) ? ROOT : ''));
    });
  });

  constructor(private readonly compiler: typeof ts) {}

  /** The object that a JSX attribute's value at an offset stands for. */
  styleObjectAt(file: SourceFile, offset: number): Block | undefined {
    const holder = this.nodesIn(this.treeOf(file)).find(
      (node) => this.compiler.isJsxExpression(node) && node.getStart() === offset,
    );
    const objects = holder ? this.objectsOf(holder) : [];
    return objects.length === 1 ? this.object(file, objects[0], undefined, '') : undefined;
  }

  private isGlobal(node: ts.Node, maker: ts.Node): boolean {
    const attribute = this.compiler.findAncestor(node, this.compiler.isJsxAttribute);
    return GLOBAL.test(maker.getText()) || attribute?.name.getText() === 'styles';
  }

  private nodesIn(node: ts.Node, into: ts.Node[] = []): ts.Node[] {
    into.push(node);
    node.forEachChild((child) => void this.nodesIn(child, into));
    return into;
  }

  private template(file: SourceFile, template: ts.TemplateLiteral): Block {
    const [start, end] = [template.getStart() + 1, template.end - 1];
    let masked = file.text.slice(start, end);
    for (const span of this.compiler.isTemplateExpression(template) ? template.templateSpans : []) {
      const [from, to] = [span.pos - 2 - start, span.literal.getStart() + 1 - start];
      // An interpolation that stands alone brings whole declarations; any other is part of a value or a selector.
      const standsAlone = /(^|[;{}]|\*\/)\s*$/.test(masked.slice(0, from)) && /^[ \t]*(;|\r?\n|$)/.test(masked.slice(to));
      masked = masked.slice(0, from) + (standsAlone ? ' ' : '_').repeat(to - from) + masked.slice(to);
    }
    return parseRange(file, start, end, 'template', masked);
  }

  /** The object literals that an expression may come to, through constants of the same file. */
  private objectsOf(node: ts.Node, depth = 0): ts.ObjectLiteralExpression[] {
    const { compiler } = this;
    if (compiler.isObjectLiteralExpression(node)) return [node];
    return depth < MAX_DEPTH ? this.meaningsOf(node, depth).flatMap((inner) => this.objectsOf(inner, depth + 1)) : [];
  }

  private meaningsOf(node: ts.Node, depth: number): readonly ts.Node[] {
    const { compiler } = this;
    if (
      compiler.isJsxExpression(node) ||
      compiler.isParenthesizedExpression(node) ||
      compiler.isAsExpression(node) ||
      compiler.isSatisfiesExpression(node) ||
      compiler.isReturnStatement(node)
    ) {
      return node.expression ? [node.expression] : [];
    }
    if (compiler.isArrowFunction(node)) return compiler.isBlock(node.body) ? node.body.statements : [node.body];
    if (compiler.isArrayLiteralExpression(node)) return node.elements;
    if (compiler.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
    if (compiler.isBinaryExpression(node)) return [node.right];
    if (compiler.isPropertyAccessExpression(node)) {
      const members = this.objectsOf(node.expression, depth + 1).flatMap(({ properties }) =>
        properties.filter(compiler.isPropertyAssignment),
      );
      return members.filter(({ name }) => name.getText() === node.name.text).map(({ initializer }) => initializer);
    }
    if (!compiler.isIdentifier(node)) return [];
    for (let scope = node.parent as ts.Node | undefined; scope; scope = scope.parent) {
      const statements =
        compiler.isBlock(scope) || compiler.isSourceFile(scope) ? scope.statements.filter(compiler.isVariableStatement) : [];
      const constant = statements
        .flatMap(({ declarationList }) => [...declarationList.declarations])
        .find(({ name }) => name.getText() === node.text);
      if (constant) return constant.initializer ? [constant.initializer] : [];
    }
    return [];
  }

  private object(file: SourceFile, object: ts.ObjectLiteralExpression, parent: Block | undefined, key: string): Block {
    const { compiler } = this;
    const [, atRule, parameters] = /^@([\w-]+)\s*(.*)/.exec(key) ?? [];
    const start = object.getStart();
    const block: Block = {
      kind: 'block',
      file,
      syntax: 'object',
      parent,
      name: parent ? (atRule ?? '') : ROOT,
      prelude: parameters ?? key,
      start,
      bodyStart: start + 1,
      end: object.end,
      children: [],
    };
    block.children = object.properties.filter(compiler.isPropertyAssignment).map((member): StyleNode => {
      const name = compiler.isComputedPropertyName(member.name) ? '@computed' : member.name.getText().replace(/^["']|["']$/g, '');
      return compiler.isObjectLiteralExpression(member.initializer)
        ? this.object(file, member.initializer, block, name)
        : this.declaration(block, member, kebabCase(name));
    });
    return block;
  }

  private declaration(block: Block, member: ts.PropertyAssignment, property: string): Declaration {
    const { initializer } = member;
    const quoted = this.compiler.isStringLiteralLike(initializer) ? 1 : 0;
    const [valueStart, valueEnd] = [initializer.getStart() + quoted, initializer.end - quoted];
    const text = block.file.text.slice(valueStart, valueEnd);
    const flags = quoted ? (/\s*!important$/.exec(text)?.[0] ?? '') : '';
    const bare = quoted ? undefined : /^-?[\d.]+$/.test(text) ? 'number' : 'expression';
    const value =
      bare === 'number' && !UNITLESS.test(property) && text !== '0' ? `${text}px` : text.slice(0, text.length - flags.length);
    const end = member.end + (/^\s*,/.exec(block.file.text.slice(member.end, block.end))?.[0].length ?? 0);
    return { kind: 'declaration', block, property, value, flags, start: member.getStart(), valueStart, valueEnd, end, bare };
  }
}
