/** One literal of a JavaScript object, under the keys that lead to it. An array's items are numbered. */
export interface Leaf {
  path: string[];
  value: string;
  /** An identifier such as `colors.sky`, and no literal. */
  isReference: boolean;
}

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|(["'`])((?:\\.|(?!\1)[^\\])*)\1|\.\.\.|[\w$.-]+|=>|[{}[\](),:]/g;

/** Reads the literals of a config file without running it or loading a JavaScript parser, neither of which a check has time for. */
export function leavesOf(text: string): Leaf[] {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith('/'));
  const leaves: Leaf[] = [];
  const frames: { bracket: string; key?: string; item: number }[] = [];
  for (const [index, [token, quote, string]] of tokens.entries()) {
    const frame = frames.at(-1);
    const [before, after] = [tokens[index - 1]?.[0], tokens[index + 1]?.[0]];
    if (/^[{[(]$/.test(token)) frames.push({ bracket: token, item: 0, key: token === '[' ? '0' : undefined });
    else if (/^[}\])]$/.test(token)) frames.pop();
    else if (!frame) continue;
    else if (token === ',') frame.key = frame.bracket === '[' ? String(++frame.item) : undefined;
    else if (after === ':' && frame.bracket === '{') frame.key = string ?? token;
    else if (frame.key !== undefined && (before === ':' || frame.bracket === '[') && /^[,}\]]$/.test(after ?? '')) {
      const path = frames.flatMap(({ key }) => key ?? []);
      leaves.push({ path, value: string ?? token, isReference: !quote && !/^-?[\d.]+$/.test(token) });
    }
  }
  return leaves;
}
