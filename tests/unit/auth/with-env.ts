import { test as base } from '../../support/index.js';

export { expect } from '../../support/index.js';

/** `env` is `process.env` with a state folder of its own, and is put back after the test. */
export const test = base.extend<{ env: NodeJS.ProcessEnv }>({
  env: [
    async ({ makeFolder }, use) => {
      const before = { ...process.env };
      process.env.DESIGN_MATCH_STATE_DIR = makeFolder();
      await use(process.env);
      for (const name of Object.keys(process.env)) if (!(name in before)) delete process.env[name];
      Object.assign(process.env, before);
    },
    { auto: true },
  ],
});
