import fs from 'node:fs';
import { createRequire } from 'node:module';
import type { ElementHandle, Frame, JSHandle } from '@playwright/test';
import type * as api from '../in-page/index.js';

type Api = typeof api;

/** The in-page bundle, loaded into one document. It keeps its state until it is disposed of, and leaves no global. */
export interface InPage {
  /** Arguments and results travel as JSON, which is many times faster than Playwright's own serialisation. */
  call<K extends keyof Api>(name: K, ...args: Parameters<Api[K]>): Promise<Awaited<ReturnType<Api[K]>>>;
  /** Calls a function whose one argument is an element. */
  pass(name: keyof Api, element: ElementHandle): Promise<void>;
  dispose(): Promise<void>;
}

let source: string | undefined;

export async function connect(frame: Frame): Promise<InPage> {
  source ??= fs.readFileSync(createRequire(import.meta.url).resolve('#in-page'), 'utf8');
  const handle: JSHandle<Record<string, (...args: unknown[]) => unknown>> = await frame.evaluateHandle(
    `(() => { ${source}; return inPage; })()`,
  );
  return {
    async call(name, ...args) {
      const json = await handle.evaluate(
        async (inPage, [key, input]) => JSON.stringify({ value: await inPage[key](...(JSON.parse(input) as unknown[])) }),
        [name, JSON.stringify(args)],
      );
      return (JSON.parse(json) as { value: never }).value;
    },
    pass: (name, element) => handle.evaluate((inPage, [key, node]) => void inPage[key](node), [name, element] as const),
    dispose: () => handle.dispose(),
  };
}
