import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import sharp from 'sharp';
import { applyEdits } from '../../../src/source/apply-edits.js';
import { test as base } from '../../support/index.js';
import { userEnv } from '../../support/process.js';

export { configFile, expect } from '../../support/index.js';

export const viewport = { width: 400, height: 300 };

export const PAGE = `<!doctype html><html lang="en"><title>Shop</title><link rel="stylesheet" href="/site.css">
<header class="masthead"></header><main class="card"></main></html>`;

export const css = ({ colour = '#2563eb', gap = 24 } = {}) => `body { margin: 0; background: #fff; }
.masthead { height: 60px; background: #111827; }
.card {
  width: 160px;
  height: 100px;
  margin-left: 40px;
  margin-top: ${gap}px;
  background: ${colour};
}
`;

/** What PAGE looks like with `css()`, drawn without a browser. */
export function design({ colour = '#2563eb' } = {}) {
  const shapes = `<rect width="400" height="300" fill="#fff"/><rect width="400" height="60" fill="#111827"/>
    <rect x="40" y="84" width="160" height="100" fill="${colour}"/>`;
  return sharp(Buffer.from(`<svg width="400" height="300">${shapes}</svg>`))
    .png()
    .toBuffer();
}

export function applyTo(project, edits) {
  for (const file of new Set(edits.map((edit) => edit.file))) {
    const own = edits.filter((edit) => edit.file === file);
    project.write({ [file]: applyEdits(project.read(file), own) });
  }
}

/** Keeps logins out of the user's folders, and the hook off any port that is not the test's own. */
export const envOf = (project) => ({
  DESIGN_MATCH_STATE_DIR: project.path('.state'),
  DESIGN_MATCH_PORTS: '',
  DESIGN_MATCH_URL: undefined,
  CLAUDE_PROJECT_DIR: undefined,
});

export const test = base.extend({
  /** Starts `design-match mcp` in a project, behind the SDK's own client. */
  connect: async ({}, use) => {
    const clients = [];
    await use(async (project, flags = []) => {
      const client = new Client({ name: 'test', version: '1' });
      const args = [project.bin, 'mcp', ...flags];
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args, cwd: project.dir, env: userEnv(envOf(project)) }),
      );
      clients.push(client);
      // From here on the client checks each reply against its tool's output schema.
      const { tools } = await client.listTools();
      const call = async (name, args = {}, options = undefined) => {
        const reply = await client.callTool({ name, arguments: args }, undefined, options);
        const [{ text }, ...images] = reply.content;
        return { text, images, data: reply.structuredContent, isError: !!reply.isError };
      };
      const refusal = async (name, args) => {
        const { text, isError } = await call(name, args);
        return isError ? text : `Not refused: ${text}`;
      };
      return { client, tools, call, refusal };
    });
    await Promise.all(clients.map((client) => client.close()));
  },
});
