import { bareOutcome } from '../engine/outcome.js';
import { DesignMatchError } from '../model/errors.js';
import type { Outcome } from '../model/outcome.js';
import { phoneContext, type DesignRoute } from '../routes/index.js';
import { checkPage, type PageCheck } from './check-page.js';
import type { Session } from './session.js';

type Shared = Omit<PageCheck, 'page' | 'design'>;

/** Checks one design against its route. A page that does not load is that design's error, and no reason to skip the others. */
export async function checkRoute(
  session: Session,
  { name, file, route, phone }: DesignRoute,
  shared: Shared,
): Promise<Outcome[]> {
  try {
    const context = { ...shared.context, ...(phone && phoneContext) };
    return (await checkPage(session, { ...shared, page: route, design: file, context })).outcomes;
  } catch (error) {
    if (!(error instanceof DesignMatchError) || shared.signal?.aborted) throw error;
    return [bareOutcome(name, session.workspace.configDir, { status: 'error', error: error.message })];
  }
}
