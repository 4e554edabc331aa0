import type { HealthIssue } from '../model/report.js';

/** A health issue as found: not yet redacted, and not yet merged with its repeats. */
export type Sighting = Omit<HealthIssue, 'count'> & { count?: number };
