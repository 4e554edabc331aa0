export { findDesigns, listDesigns, type DesignRoute } from './list.js';
export { phoneContext } from './phone.js';
export type { RouteOptions } from './settings.js';
export { routeUrl } from './url.js';
