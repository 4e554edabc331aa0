export { testDesigns, type DesignFolderOptions } from './design-folder.js';
export { expect, test } from './fixtures.js';
export type { DesignInput, DesignOptions } from '../src/model/options.js';
export type { ResponsiveOptions } from './to-be-responsive.js';
export type { DesignTestOptions } from './use-options.js';
