import fs from 'node:fs';
import path from 'node:path';
import { quoted, type Draft } from '../mcp/budget.js';
import { briefHealth, findingsDraft } from '../mcp/findings-reply.js';
import { fromOutcomes } from '../mcp/findings.js';
import { DesignMatchError } from '../model/errors.js';
import { oneLine } from '../model/text.js';
import { findDesigns, phoneContext, routeUrl, type DesignRoute } from '../routes/index.js';
import { capturesOf, defaultLabel } from '../session/captures.js';
import type { PageCheck } from '../session/check-page.js';
import { findDevServer } from '../session/dev-server.js';
import { Session } from '../session/session.js';
import { configIn } from '../routes/config-file.js';
import { Workspace } from '../session/workspace.js';
import { appRouterRoute } from './next-route.js';
import type { EditedFile } from './payload.js';

/** Next.js and its fallbacks, Vite and its fallback, Astro, Angular, webpack. */
const USUAL_PORTS = [3000, 3001, 3002, 3003, 3004, 3005, 5173, 5174, 4321, 4200, 8080];
/** An agent waits for the hook after every edit, so patches get less time than in a spec. */
const DIAGNOSIS_MS = 4000;
/** The hook leaves no findings for read_report to page through. */
const MORE = 'check_url';

/** Checks the edited route against its design, or else against how it looked after the last edit. Undefined where all is quiet. */
export async function checkAfterEdit({ file, root }: EditedFile, signal: AbortSignal): Promise<Draft | undefined> {
  const folders = foldersAbove(file, root);
  const app = folders.find((folder) => fs.existsSync(path.join(folder, 'package.json'))) ?? root;
  const config = folders.map(configIn).find(Boolean);
  // Relative, since the workspace resolves the links in its root.
  const workspace = new Workspace({ root, config: config && path.relative(root, config), confined: true });
  const session = new Session(workspace, { profile: process.env.DESIGN_MATCH_PROFILE });
  const server = await findDevServer(app, () => session.settings(), USUAL_PORTS);
  if (!server) return undefined;

  const route = routeOf(file, app);
  const name = `design-match, ${oneLine(route, 100)}`;
  if (route.includes('[')) return note(`${name}: skipped, since the route is dynamic. Call check_url with a real address.`);
  const failure = ({ message }: Error): Draft => ({ ...note(`${name}: error.`), parts: [quoted(message)] });

  let design: DesignRoute | undefined;
  try {
    design = designFor(workspace, route);
  } catch (error) {
    if (error instanceof DesignMatchError) return failure(error);
    throw error;
  }

  try {
    const { checkPage } = await import('../session/check-page.js');
    const page = routeUrl(route, server);
    const reference = await referenceFor(session, page, design);
    const { outcomes, health = [] } = await checkPage(session, { page, signal, quick: true, ...reference });

    if (design || outcomes.some(({ result }) => result.status !== 'match')) {
      const draft = findingsDraft(fromOutcomes(workspace, outcomes), { moreHealth: MORE });
      const head = `${name} against ${design ? oneLine(workspace.relative(design.file), 100) : 'its look before this edit'}`;
      return { ...draft, head: `${head}: ${draft.head}`, moreParts: () => MORE };
    }
    const faults = outcomes[0]?.result.health ?? health;
    return faults.length ? { ...note(`${name}: page health.`), parts: briefHealth(faults, [], false, MORE) } : undefined;
  } catch (error) {
    // A page that the edit broke is worth a word. A machine with no browser is not, after every edit.
    if (error instanceof DesignMatchError && /HTTP 5\d\d/.test(error.message)) return failure(error);
    throw error;
  } finally {
    await session.close();
  }
}

/** The accessibility audit is slow and would say the same after every edit, so only a first capture has it. */
async function referenceFor(session: Session, url: string, design: DesignRoute | undefined): Promise<Omit<PageCheck, 'page'>> {
  if (design) {
    const options = { diagnosis: DIAGNOSIS_MS, accessibility: false };
    return { design: design.file, context: design.phone ? phoneContext : {}, options };
  }
  // The label is not check_url's default one, whose previous capture an agent may be keeping as its "before".
  const label = `hook-${defaultLabel(url, (await session.settings()).use.viewport)}`;
  return { label, options: capturesOf(session.workspace, label).length ? { accessibility: false } : {} };
}

function note(head: string): Draft {
  return { head, data: {}, parts: [] };
}

/** Nearest first, up to the root. */
function foldersAbove(file: string, root: string): string[] {
  const folder = path.dirname(file);
  return folder === root || folder === file ? [root] : [folder, ...foldersAbove(folder, root)];
}

function routeOf(file: string, app: string): string {
  const isNext = ['.next', ...['js', 'mjs', 'ts'].map((end) => `next.config.${end}`)].some((name) =>
    fs.existsSync(path.join(app, name)),
  );
  // A component kept beside a page belongs to the nearest folder that has one.
  const hasPage = (folder: string): boolean =>
    fs.existsSync(folder) && fs.readdirSync(folder).some((name) => /^page\.\w+$/.test(name));
  const folder = foldersAbove(file, app).find(hasPage);
  const inferred =
    isNext && folder ? appRouterRoute(path.relative(app, path.join(folder, 'page')).replaceAll(path.sep, '/')) : undefined;
  const configured = process.env.DESIGN_MATCH_ROUTE;
  return inferred && !(configured && inferred.includes('[')) ? inferred : configured || '/';
}

function designFor(workspace: Workspace, route: string): DesignRoute | undefined {
  const trimmed = (text: string): string => text.replace(/^\/|\/$/g, '');
  const designs = findDesigns(workspace.designsDir).filter((design) => trimmed(design.route) === trimmed(route));
  return designs.find(({ phone }) => !phone) ?? designs[0];
}
