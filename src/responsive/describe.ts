import type { ResponsiveResult } from './check.js';

/** A result in words, as the matcher's failure message gives it. */
export function describeResponsive({ viewports, breakpoints, warnings }: ResponsiveResult): string {
  const broken = viewports.filter(({ faults }) => faults.length);
  const widths = (list: typeof viewports): string => `${list.map(({ width }) => width).join(', ')}px`;
  const sections = broken.map(({ width, height, faults, omitted }) =>
    [
      `At ${width}×${height}:`,
      ...faults.map(({ kind, message }) => `  ${kind}: ${message}`),
      ...(omitted ? [`  and ${omitted} more`] : []),
    ].join('\n'),
  );
  return [
    broken.length ? `page has layout faults at ${widths(broken)}` : `page has no layout fault at ${widths(viewports)}`,
    ...sections,
    [`The page's breakpoints: ${breakpoints.join('; ') || 'none'}`, ...warnings].join('\n'),
  ].join('\n\n');
}
