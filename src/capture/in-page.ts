import fs from 'node:fs';
import { createRequire } from 'node:module';
import type { CDPSession, ElementHandle, Frame } from '@playwright/test';
import type * as api from '../in-page/index.js';
import { devtools } from './devtools.js';

type Api = typeof api;

/** The in-page bundle, loaded into one document. It keeps its state until it is disposed of, and leaves no global. */
export interface InPage {
  /** Arguments and results travel as JSON, which is many times faster than Playwright's own serialisation. */
  call<K extends keyof Api>(name: K, ...args: Parameters<Api[K]>): Promise<Awaited<ReturnType<Api[K]>>>;
  /** Calls a function whose one argument is an element. */
  pass(name: keyof Api, element: ElementHandle): Promise<void>;
  dispose(): Promise<void>;
}

/** Sends one call to the function that the bundle evaluates to. */
interface Line {
  send(json: string): Promise<string>;
  close(): Promise<unknown>;
}

let source: string | undefined;

export async function connect(frame: Frame): Promise<InPage> {
  source ??= `(() => {
    ${fs.readFileSync(createRequire(import.meta.url).resolve('#in-page'), 'utf8')};
    return async (json) => {
      const [name, ...args] = JSON.parse(json);
      if (name !== 'pass') return JSON.stringify({ value: await inPage[name](...args) });
      addEventListener('design-match', (event) => inPage[args[0]](event.composedPath()[0]), { capture: true, once: true });
      return '{}';
    };
  })()`;
  const cdp = frame.parentFrame() ? undefined : await devtools(frame.page());
  const line = await (cdp ? throughDevtools(cdp, source) : throughPlaywright(frame, source));
  return {
    call: async (name, ...args) => (JSON.parse(await line.send(JSON.stringify([name, ...args]))) as { value: never }).value,
    async pass(name, element) {
      await line.send(JSON.stringify(['pass', name]));
      await element.dispatchEvent('design-match');
    },
    dispose: async () => void (await line.close()),
  };
}

async function throughPlaywright(frame: Frame, expression: string): Promise<Line> {
  const handle = await frame.evaluateHandle<[(json: string) => Promise<string>]>(`[${expression}]`);
  return { send: (json) => handle.evaluate(([receive], input) => receive(input), json), close: () => handle.dispose() };
}

/** Several times faster for each call, and it keeps hundreds of trial steps out of the test's report and trace. */
async function throughDevtools(cdp: CDPSession, expression: string): Promise<Line> {
  const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', { expression });
  const { objectId } = result;
  if (exceptionDetails || !objectId) throw new Error(result.description);
  return {
    async send(value) {
      const functionDeclaration = 'function (json) { return this(json) }';
      const reply = await cdp.send('Runtime.callFunctionOn', {
        objectId,
        functionDeclaration,
        arguments: [{ value }],
        awaitPromise: true,
      });
      if (reply.exceptionDetails) throw new Error(reply.result.description);
      return reply.result.value as string;
    },
    close: () => cdp.send('Runtime.releaseObject', { objectId }),
  };
}
