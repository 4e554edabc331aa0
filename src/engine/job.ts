import type { Size } from '../model/geometry.js';
import type { DesignOptions } from '../model/options.js';
import type { CheckContext } from '../model/outcome.js';

/** One comparison's settings, with the defaults filled in. */
export interface Job {
  /** The design's name in messages. */
  name: string;
  options: DesignOptions;
  context: CheckContext;
  repoRoot: string;
  timeoutMs: number;
  /** Set where `viewports` fixes it. */
  viewport?: Size;
}
