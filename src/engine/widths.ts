import valueParser from 'postcss-value-parser';

/** The widths around this one at which none of the page's conditions can change. */
export function steadyWidths(breakpoints: string[], width: number): { minWidth: number; maxWidth: number } {
  // A container's width follows the viewport in ways that only layout knows.
  if (breakpoints.some((condition) => condition.startsWith('@container'))) return { minWidth: width, maxWidth: width };
  const edges: number[] = [];
  valueParser(breakpoints.join(' ')).walk((node) => {
    const length = node.type === 'word' && valueParser.unit(node.value);
    if (length && length.unit) edges.push(Number(length.number) * (length.unit === 'px' ? 1 : 16));
  });
  return {
    minWidth: Math.min(width, Math.floor(Math.max(-1, ...edges.filter((edge) => edge <= width))) + 1),
    maxWidth: Math.max(width, Math.ceil(Math.min(100_000, ...edges.filter((edge) => edge >= width))) - 1),
  };
}
