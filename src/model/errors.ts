/** A problem with the input or the page, as opposed to a fault of ours. It states the problem, the value and the next step. */
export class DesignMatchError extends Error {
  override name = 'DesignMatchError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
