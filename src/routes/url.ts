import { DesignMatchError } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';

/** The route under the base URL. Unlike in `page.goto`, a base URL's own path is kept, so that an app under /shop/ works. */
export function routeUrl(route: string, baseURL: string | undefined): string {
  if (/^(https?|file):\/\//i.test(route)) return route;
  const base = baseURL && /^(https?|file):\/\//i.test(baseURL) ? URL.parse(baseURL) : null;
  if (!base) {
    const problem = baseURL ? `The base URL "${redactUrls(baseURL)}" is not an http, https or file URL` : 'There is no base URL';
    throw new DesignMatchError(`${problem}, so the route "${route}" cannot be opened. Set use.baseURL in the Playwright config.`);
  }
  if (!base.pathname.endsWith('/')) base.pathname += '/';
  return new URL(`./${route.replace(/^\/+/, '')}`, base).href;
}
