import path from 'node:path';
import envPaths from 'env-paths';

/** The user's own folder for profiles and crash reports. It lies outside the project, so that neither is ever committed. */
export function stateDir(): string {
  return path.resolve(process.env.DESIGN_MATCH_STATE_DIR || envPaths('playwright-design-match', { suffix: '' }).data);
}
