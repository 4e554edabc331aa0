/** Lines and columns start at 1; lines end at \n and columns count UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

/** Converts between offsets and positions in one text. */
export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  positionOf(offset: number): Position {
    const index = lastAtOrBefore(this.starts, offset);
    return { line: index + 1, column: offset - this.starts[index] + 1 };
  }

  /** Undefined where the text has no such position. */
  offsetOf({ line, column }: Position): number | undefined {
    const offset = this.starts[line - 1] + column - 1;
    const next = this.starts[line] ?? this.text.length + 1;
    return column >= 1 && offset < next ? offset : undefined;
  }
}

/** The index of the last of the ascending numbers that is at most `value`, or -1. */
export function lastAtOrBefore(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [-1, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
