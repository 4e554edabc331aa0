import fs from 'node:fs';
import path from 'node:path';
import { quoted, type Draft } from '../mcp/budget.js';
import { briefHealth, findingsDraft } from '../mcp/findings-reply.js';
import { fromOutcomes } from '../mcp/findings.js';
import { DesignMatchError } from '../model/errors.js';
import { oneLine } from '../report/wording.js';
import { listDesigns, phoneContext, routeUrl, type DesignRoute } from '../routes/index.js';
import { defaultLabel } from '../session/captures.js';
import { findDevServer } from '../session/dev-server.js';
import { Session } from '../session/session.js';
import { configIn, Workspace } from '../session/workspace.js';
import { appRouterRoute } from './next-route.js';
import type { EditedFile } from './payload.js';

/** Next.js and its fallbacks, Vite and its fallback, Astro, Angular, webpack. */
const USUAL_PORTS = [3000, 3001, 3002, 3003, 3004, 3005, 5173, 5174, 4321, 4200, 8080];
/** An agent waits for the hook after every edit, so patches get less time than in a spec. */
const DIAGNOSIS_MS = 4000;

/** Checks the edited route against its design, or else against how it looked after the last edit. Undefined where all is quiet. */
export async function checkAfterEdit({ file, root }: EditedFile, signal: AbortSignal): Promise<Draft | undefined> {
  const folders = foldersAbove(file, root);
  const app = folders.find((folder) => fs.existsSync(path.join(folder, 'package.json'))) ?? root;
  const workspace = new Workspace({ root, config: folders.map(configIn).find(Boolean), confined: true });
  const server = await findDevServer(app, () => new Session(workspace).settings(), USUAL_PORTS);
  if (!server) return undefined;

  const route = routeOf(file, app);
  const name = `design-match, ${oneLine(route, 100)}`;
  if (route.includes('[')) return note(`${name}: skipped, since the route is dynamic. Call check_url with a real address.`);

  const session = new Session(workspace, { profile: process.env.DESIGN_MATCH_PROFILE });
  try {
    const { checkPage } = await import('../session/check-page.js');
    const [page, design] = [routeUrl(route, server), designFor(workspace, route)];
    // The label is not check_url's default one, whose previous capture an agent may be keeping as its "before".
    const reference = design
      ? { design: design.file, context: design.phone ? phoneContext : {}, options: { diagnosis: DIAGNOSIS_MS } }
      : { label: `hook-${defaultLabel(page, (await session.settings()).use.viewport)}` };
    const { outcomes, health = [] } = await checkPage(session, { page, signal, ...reference });

    const draft = findingsDraft(fromOutcomes(workspace, outcomes));
    if (design || outcomes.some(({ result }) => result.status !== 'match')) {
      const head = `${name} against ${design ? oneLine(workspace.relative(design.file), 100) : 'its look before this edit'}`;
      return { ...draft, head: `${head}: ${draft.head}`, moreParts: () => 'check_url' };
    }
    // Accessibility findings would be repeated after every edit, so only the first capture tells of them.
    const faults = outcomes[0]?.result.health.filter(({ kind }) => kind !== 'accessibility') ?? health;
    return faults.length ? { ...note(`${name}: page health.`), parts: briefHealth(faults, [], false) } : undefined;
  } catch (error) {
    // A page that the edit broke is worth a word. A machine with no browser is not, after every edit.
    if (!(error instanceof DesignMatchError) || !/HTTP 5\d\d/.test(error.message)) throw error;
    return { ...note(`${name}: error.`), parts: [quoted(error.message)] };
  } finally {
    await session.close();
  }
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
  try {
    const designs = listDesigns(workspace.designsDir).filter((design) => trimmed(design.route) === trimmed(route));
    return designs.find(({ phone }) => !phone) ?? designs[0];
  } catch (error) {
    // The project has no designs.
    if (error instanceof DesignMatchError) return undefined;
    throw error;
  }
}
