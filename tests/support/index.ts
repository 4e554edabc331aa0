import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test as base } from '@playwright/test';
import { installPacked } from './packed.js';
import { configFile, Project, writeFiles, type Files } from './project.js';
import { serve, type Routes, type Server } from './server.js';

export { expect } from '@playwright/test';
export { configFile, type Project } from './project.js';

interface Fixtures {
  /** Starts a server that is closed after the test. */
  serve: (source: string | Routes) => Promise<Server>;
  /** Makes a folder outside the checkout that is removed after the test. */
  makeFolder: (files?: Files) => string;
  /** Makes an ESM project with `configFile()` as its config; `files` may replace either. */
  makeProject: (files?: Files) => Project;
}

export const test = base.extend<Fixtures, { packedModules: string }>({
  packedModules: [({}, use) => installPacked().then(use), { scope: 'worker', timeout: 300_000 }],

  serve: async ({}, use) => {
    const servers: Server[] = [];
    await use(async (source) => {
      const server = await serve(source);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.close()));
  },

  makeFolder: async ({}, use) => {
    const folders: string[] = [];
    await use((files = {}) => {
      const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'design-match-test-')));
      folders.push(folder);
      writeFiles(folder, files);
      return folder;
    });
    for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
  },

  makeProject: async ({ packedModules, makeFolder }, use) => {
    await use((files = {}) => {
      const defaults = { 'package.json': '{ "private": true, "type": "module" }', 'playwright.config.ts': configFile() };
      const project = new Project(makeFolder({ ...defaults, ...files }));
      fs.symlinkSync(packedModules, project.path('node_modules'), 'junction');
      return project;
    });
  },
});
