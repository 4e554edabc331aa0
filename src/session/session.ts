import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions, Page, Response } from '@playwright/test';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';
import { routeUrl } from '../routes/index.js';
import { withWebServers } from '../runs/web-server.js';
import { checkedAddresses, isListening, isLoopback, portOf, RefusedAddressError } from './addresses.js';
import { planContext, type ContextPlan, type Credentials } from './context-options.js';
import { findDevServer } from './dev-server.js';
import { BROWSER_ARGS, findBrowser } from './find-browser.js';
import type { HostedGuard } from './hosted-guard.js';
import { readSettings, type Settings } from './settings.js';
import { SpareTab } from './spare-tab.js';
import type { Workspace } from './workspace.js';

/** A dev server may compile a route on its first request. */
const NAVIGATION_MS = 30_000;

export interface SessionOptions extends Credentials {
  project?: string;
  baseUrl?: string;
  /** Refuses `file:` URLs and private addresses, but for the `host:port` pairs in `allowHosts`. */
  hosted?: boolean;
  allowHosts?: string[];
  onProgress?: (message: string) => void;
}

/** A page in a context of its own. */
export interface Tab {
  page: Page;
  /** Null for a change of fragment. */
  goto(url: string): Promise<Response | null>;
  close(): Promise<void>;
}

/** One browser, set up from the project's Playwright config, for the life of a command or a bridge. */
export class Session {
  private launched: Promise<Browser> | undefined;
  private guarding: Promise<HostedGuard> | undefined;
  private closed = false;
  private readonly spare = new SpareTab<Tab>();

  constructor(
    readonly workspace: Workspace,
    readonly options: SessionOptions = {},
  ) {}

  async settings(): Promise<Settings> {
    const settings = await readSettings(this.workspace.configFile, this.options.project);
    return this.options.baseUrl ? { ...settings, use: { ...settings.use, baseURL: this.options.baseUrl } } : settings;
  }

  /** Starts the browser while the config is read and the server starts. A failure shows when a page is asked for. */
  warmUp(): void {
    this.browser().catch(() => {});
  }

  async guard(): Promise<HostedGuard | undefined> {
    if (!this.options.hosted) return undefined;
    return (this.guarding ??= import('./hosted-guard.js').then(({ startGuard }) => startGuard(this.options.allowHosts ?? [])));
  }

  /** The absolute form of a URL or a route, provided that it may be opened. */
  async resolveUrl(given: string): Promise<string> {
    const text = /^(localhost|[\d.]+):\d+(\/|$)/.test(given) ? `http://${given}` : given;
    const absolute = /^[a-z][a-z\d+.-]*:/i.test(text) ? text : routeUrl(text, await this.baseUrl(text));
    const url = URL.parse(absolute);
    if (url?.protocol === 'file:' && !url.host) {
      if (this.options.hosted) throw new DesignMatchError('--hosted refuses file: URLs. Use a public http(s) URL.');
      this.workspace.path(fileURLToPath(url));
    } else if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      throw new DesignMatchError(`Cannot open "${redactUrls(given)}". Use an http(s) or file: URL, or a route such as /pricing.`);
    } else if (this.options.hosted) {
      // Only for a clear message: the proxy is what enforces the rule, and the browser reports a name that does not resolve.
      await checkedAddresses(url, this.options.allowHosts ?? []).catch((error) => {
        if (error instanceof RefusedAddressError) throw error;
      });
    }
    return url.href;
  }

  /** Does the work with the config's `webServer` running, where one of the URLs needs it and it is not up already. */
  async served<T>(urls: string[], work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const { use, webServerUrl, hasWebServer } = await this.settings();
    const ports = [use.baseURL, webServerUrl].flatMap((url) => (url && URL.canParse(url) ? portOf(new URL(url)) : []));
    const needed = urls.find((url) => isLoopback(url) && (!ports.length || ports.includes(portOf(new URL(url)))));
    if (!hasWebServer || !needed || this.options.hosted || (await isListening(needed))) return work();
    this.options.onProgress?.("Starting the config's webServer");
    return withWebServers(this.workspace.requireConfig(), work, signal);
  }

  /** A blank page, with the credentials that `url` may have. */
  async newTab(url: string, overrides: BrowserContextOptions = {}, profile = this.options.profile): Promise<Tab> {
    const planned = planContext(url, this.workspace, await this.settings(), this.options);
    const plan = { ...planned, options: { ...planned.options, ...overrides } };
    // A profile may expire or be signed out while a spare waits, and a storage state may be written again.
    if (profile) return this.makeTab(plan, profile);
    const { storageState } = plan.options;
    const stateMs = typeof storageState === 'string' && fs.statSync(storageState).mtimeMs;
    return this.spare.take(JSON.stringify([plan, stateMs]), () => this.makeTab(plan));
  }

  /** Gets a tab like the last one ready, so that the next call need not wait for a context and a page. */
  async prepareTab(): Promise<void> {
    if (!this.closed) await this.spare.refill();
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled([this.launched?.then((browser) => browser.close()), this.guarding?.then((guard) => guard.close())]);
  }

  private async makeTab({ options, headers, origins }: ContextPlan, profile?: string): Promise<Tab> {
    const context = await (await this.browser()).newContext(options).catch((error) => {
      throw new DesignMatchError(`Could not make a browser context: ${firstLine(error)}. Check the storage state and \`use\`.`);
    });
    try {
      const auth =
        profile || Object.keys(headers).length
          ? await (await import('../auth/index.js')).applyAuth(context, { profile, headers, origins })
          : undefined;
      const page = await (auth ?? context).newPage();
      let filesGuarded = !this.workspace.confined;
      const goto = async (target: string): Promise<Response | null> => {
        // Only a file: page can load other files, and interception would slow every other page down.
        if (target.startsWith('file:') && !filesGuarded) {
          await context.route(/^file:/, (route) => (this.mayRead(route.request().url()) ? route.continue() : route.abort()));
          filesGuarded = true;
        }
        await auth?.refresh();
        return this.navigate(page, target);
      };
      return { page, goto, close: () => context.close() };
    } catch (error) {
      await context.close();
      throw error;
    }
  }

  private async baseUrl(route: string): Promise<string> {
    const { use, webServerUrl } = await this.settings();
    const found =
      this.options.baseUrl ||
      process.env.DESIGN_MATCH_URL ||
      use.baseURL ||
      (webServerUrl && new URL(webServerUrl).origin) ||
      // No port is guessed: a verdict on some other project's server would be worse than none.
      (!this.options.hosted && (await findDevServer(this.workspace.configDir, () => this.settings(), [])));
    if (found) return found;
    throw new DesignMatchError(
      `"${route}" is not a whole URL, and there is no base URL. Add http://…, or set use.baseURL or --base-url.`,
    );
  }

  private async navigate(page: Page, url: string): Promise<Response | null> {
    const guard = await this.guard();
    guard?.takeRefusals();
    try {
      return await page.goto(url, { timeout: NAVIGATION_MS });
    } catch (error) {
      const reason = /net::\w+/.exec(messageOf(error))?.[0] ?? firstLine(error);
      const advice = guard?.takeRefusals()[0] ?? 'Check the address, and that its server is running.';
      throw new DesignMatchError(redactUrls(`Could not open ${url} (${reason}). ${advice}`));
    }
  }

  private mayRead(fileUrl: string): boolean {
    try {
      // A folder's listing would name files, and its links lead out of the root.
      return fs.statSync(this.workspace.path(fileURLToPath(fileUrl))).isFile();
    } catch {
      return false;
    }
  }

  private browser(): Promise<Browser> {
    const forget = (): undefined => (this.launched = undefined);
    this.launched ??= this.launch().then(
      (browser) => browser.on('disconnected', forget),
      (error) => {
        forget();
        throw error;
      },
    );
    return this.launched;
  }

  private async launch(): Promise<Browser> {
    const [{ chromium }, { use }, guard] = await Promise.all([import('@playwright/test'), this.settings(), this.guard()]);
    const configured = { channel: use.channel, proxy: use.proxy, ...use.launchOptions };
    try {
      return await chromium.launch({
        ...configured,
        executablePath: configured.executablePath ?? (configured.channel ? undefined : await findBrowser()),
        args: [...BROWSER_ARGS, ...(configured.args ?? []), ...(guard?.args ?? [])],
        proxy: guard?.proxy ?? configured.proxy,
        headless: true,
        // The caller stops web servers and test runs too before it exits.
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
    } catch (error) {
      const advice = 'Run `npx playwright install chromium`, or set CHROMIUM_PATH to a browser.';
      throw new DesignMatchError(`Could not start Chromium: ${firstLine(error)}. ${advice}`);
    }
  }
}

function firstLine(error: unknown): string {
  return messageOf(error).replace(/^[\w.]+: |\.?\n[^]*$|\.$/g, '');
}
