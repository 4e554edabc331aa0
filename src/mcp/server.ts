import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema, type CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { DesignMatchError } from '../model/errors.js';
import { didYouMean } from '../model/suggest.js';
import { shorten } from '../model/text.js';
import { explainError } from '../session/explain-error.js';
import type { Session } from '../session/session.js';
import { Bridge } from './bridge.js';
import { CHARS_PER_TOKEN, fitReply } from './budget.js';
import { DEFAULT_TOKENS, leanSchema, type Call } from './tool.js';
import { browse } from './tools/browse.js';
import { checkUrl } from './tools/check-url.js';
import { compareImagesTool } from './tools/compare-images.js';
import { getRegion } from './tools/get-region.js';
import { listSpecsTool } from './tools/list-specs.js';
import { readReport } from './tools/read-report.js';
import { runSpecs } from './tools/run-specs.js';

declare const PACKAGE_VERSION: string;

const TOOLS = [listSpecsTool, runSpecs, readReport, getRegion, checkUrl, compareImagesTool, browse];
const NO_SPECS_WHEN_HOSTED =
  '--hosted refuses run_specs, since a spec can reach any address. Use check_url, or start the bridge without --hosted.';

/** Serves the tools over stdio until the client goes or `stop` aborts, and then waits for the calls that this cancels. */
export async function serveBridge(session: Session, stop: AbortSignal): Promise<void> {
  const bridge = new Bridge(session);
  // Specs are Node code with browsers of their own, which no proxy of ours can confine.
  const tools = TOOLS.filter((tool) => !(session.options.hosted && tool === runSpecs));
  // The handlers are our own, because the SDK's would send longer schemas and let a misspelt argument through.
  const { server } = new McpServer({ name: 'design-match', version: PACKAGE_VERSION }, { capabilities: { tools: {} } });
  let queue: Promise<unknown> = Promise.resolve();

  const callTool = async (name: string, args: unknown, call: Call): Promise<CallToolResult> => {
    let budget = DEFAULT_TOKENS;
    try {
      const tool = tools.find((one) => one.name === name);
      const names = tools.map((one) => one.name);
      if (!tool && name === runSpecs.name) throw new DesignMatchError(NO_SPECS_WHEN_HOSTED);
      if (!tool) throw new DesignMatchError(`There is no tool "${name}".${didYouMean(name, names)}`);
      const { maxTokens, run } = tool.prepare(args);
      budget = maxTokens;
      const answer = async (): Promise<CallToolResult> => {
        call.signal.throwIfAborted();
        return fitReply(await run(call), maxTokens);
      };
      if (tool.readOnly) return await answer();
      // These share a page, a report folder and the project's web server.
      const turn = queue.then(answer);
      queue = Promise.allSettled([turn]);
      return await turn;
    } catch (error) {
      const text = call.signal.aborted ? 'Cancelled.' : await explainError(error, `mcp ${name}`);
      return { isError: true, content: [{ type: 'text', text: shorten(text, budget * CHARS_PER_TOKEN) }] };
    }
  };

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, input, output, readOnly }) => ({
      name,
      description,
      inputSchema: leanSchema(input),
      outputSchema: leanSchema(output),
      ...(readOnly && { annotations: { readOnlyHint: true } }),
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    const progress: Call['progress'] = (done, total, message) => {
      if (progressToken === undefined) return;
      const notice = { progressToken, progress: done, total, message };
      sendNotification({ method: 'notifications/progress', params: notice }).catch(() => {});
    };
    const sent = Promise.withResolvers<void>();
    const replied = sent.promise.then(() => nextTurn());
    return callTool(params.name, params.arguments, { bridge, signal, progress, replied }).finally(sent.resolve);
  });

  // The transport does not notice that the client has gone.
  const gone = Promise.race([once(process.stdin, 'end'), once(process.stdout, 'error'), once(stop, 'abort')]);
  await server.connect(new StdioServerTransport());
  await Promise.allSettled([gone]);
  await server.close();
  await queue;
}
