import path from 'node:path';
import { fitText, type Draft } from '../mcp/budget.js';

const MAX_OUTPUT_CHARS = 1500;

/** Files that can change a page's looks, less tests, stories and declarations. */
const UI_FILE =
  /\.([jt]sx|css|s[ac]ss|less|styl|html?|vue|svelte|astro|mdx|liquid|hbs|erb|twig|svg)$|(\.(css|styles?|component)|(^|\/)(tailwind\.config|theme|page|layout))\.[cm]?[jt]s$/i;
const NOT_UI = /(^|\/)(node_modules|designs|design-report|__tests__)\/|\.(spec|test|stories)\.\w+$/i;

export interface EditedFile {
  client: 'claude' | 'cursor';
  /** Both absolute. */
  file: string;
  root: string;
}

interface Payload {
  hook_event_name?: string;
  tool_name?: string;
  tool_input?: { file_path?: string };
  file_path?: string;
  cwd?: string;
  workspace_roots?: string[];
}

/** The edit that a Claude Code or Cursor payload tells of; undefined for anything that cannot change a page of this project. */
export function editFrom(json: string): EditedFile | undefined {
  // Cursor on Windows sends a byte order mark, which trim() removes.
  const payload = JSON.parse(json.trim()) as Payload;
  const given = payload.file_path ?? payload.tool_input?.file_path;
  if (!given || (payload.tool_name && !/edit|write|replace/i.test(payload.tool_name))) return undefined;

  const roots = payload.workspace_roots ?? [process.env.CLAUDE_PROJECT_DIR ?? payload.cwd ?? process.cwd()];
  const file = path.resolve(payload.cwd || roots[0], given);
  const root = roots.map((folder) => path.resolve(folder)).find((folder) => file.startsWith(path.join(folder, path.sep)));
  const relative = root && path.relative(root, file).replaceAll(path.sep, '/');
  if (!relative || !UI_FILE.test(relative) || NOT_UI.test(relative)) return undefined;
  return { client: payload.workspace_roots ? 'cursor' : 'claude', file, root };
}

/** The JSON that makes the client show the text to its model. */
export function hookOutput({ client }: EditedFile, draft: Draft): string {
  const wrap = (text: string): string =>
    JSON.stringify(
      client === 'cursor'
        ? { additional_context: text }
        : { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: text } },
    );
  return wrap(fitText(draft, (text) => wrap(text).length <= MAX_OUTPUT_CHARS));
}
