import type { ExpectMatcherState, MatcherReturnType, Page } from '@playwright/test';
import { DesignMatchError } from '../src/model/errors.js';
import type { ResponsiveOptions } from '../src/responsive/index.js';

export type { ResponsiveOptions };

/** Passes where nothing overflows, overlaps, falls out of line or vanishes at any of the viewports. */
export async function toBeResponsive(
  this: ExpectMatcherState,
  page: Page,
  options?: ResponsiveOptions,
): Promise<MatcherReturnType> {
  const [{ isPage }, { checkResponsive, describeResponsive }] = await Promise.all([
    import('../src/model/options.js'),
    import('../src/responsive/index.js'),
  ]);
  if (!isPage(page))
    throw new DesignMatchError('toBeResponsive takes a Page. To leave parts of it out, use the `ignore` option.');
  const result = await checkResponsive(page, { timeout: this.timeout, ...options }).catch(async (error: unknown) => {
    const { explainFailure } = await import('../src/engine/failures.js');
    throw new DesignMatchError(await explainFailure(error));
  });
  return { name: 'toBeResponsive', pass: result.status === 'match', message: () => describeResponsive(result) };
}
