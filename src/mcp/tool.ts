import { z } from 'zod';
import { parseInput } from '../model/options.js';
import type { Bridge } from './bridge.js';
import type { Draft } from './budget.js';

/** Below this, not even the note of what was left out would fit. */
const MIN_TOKENS = 100;
export const DEFAULT_TOKENS = 1000;

export interface Call {
  bridge: Bridge;
  signal: AbortSignal;
  progress: (done: number, total: number | undefined, message: string) => void;
  /** Resolves once the reply is sent, for work that should not delay it. */
  replied: Promise<unknown>;
}

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  input: Shape;
  output: z.ZodRawShape;
  defaultTokens?: number;
  /** It changes nothing, and so need not wait for other calls. */
  readOnly?: boolean;
  run: (input: z.infer<z.ZodObject<Shape>>, call: Call) => Promise<Draft>;
}

export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  output: z.ZodType;
  readOnly: boolean;
  /** Checks the arguments. */
  prepare(args: unknown): { maxTokens: number; run: (call: Call) => Promise<Draft> };
}

export function defineTool<Shape extends z.ZodRawShape>(tool: Definition<Shape>): Tool {
  const maxTokens = z
    .int()
    .min(MIN_TOKENS)
    .default(tool.defaultTokens ?? DEFAULT_TOKENS);
  const input = z.strictObject({ ...tool.input, maxTokens });
  return {
    name: tool.name,
    description: tool.description,
    input,
    output: z.object({ ...tool.output, pageData: z.array(z.string()).optional(), leftOut: z.string().optional() }),
    readOnly: !!tool.readOnly,
    prepare(args) {
      const { maxTokens, ...own } = parseInput(input, args ?? {}, 'argument') as { maxTokens: number };
      return { maxTokens, run: (call) => tool.run(own as z.infer<z.ZodObject<Shape>>, call) };
    },
  };
}

/** A JSON Schema without the limits that the server checks anyway, since a model pays for it in every request. */
export function leanSchema(schema: z.ZodType): { type: 'object' } {
  const json = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      for (const key of ['minimum', 'maximum', 'minLength', 'minItems', 'maxItems']) delete jsonSchema[key];
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  delete json.$schema;
  return { ...json, type: 'object' };
}
