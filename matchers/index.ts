export { expect, test } from './fixtures.js';
export type { DesignInput, DesignOptions } from '../src/model/options.js';
export type { DesignTestOptions } from './use-options.js';
