export { exportFigma } from './export.js';
export { isFigmaLink } from './link.js';
export { resolveFigmaLink } from './resolve.js';
