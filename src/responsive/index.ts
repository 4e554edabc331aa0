export { checkResponsive, type ResponsiveOptions } from './check.js';
export { describeResponsive } from './describe.js';
