import { z } from 'zod';
import { DesignMatchError } from '../../model/errors.js';
import { schemas } from '../../model/report.js';
import { findingsDraft, findingsOutput } from '../findings-reply.js';
import { defineTool } from '../tool.js';

export const readReport = defineTool({
  name: 'read_report',
  description: 'Reads the last findings, or a report folder, filtered and paged. Keep the filters when you page.',
  input: {
    report: z.string().min(1).optional(),
    filter: z.string().optional().describe('Part of a test, file, project or design name'),
    status: schemas.result.shape.status.optional(),
    health: z.boolean().optional().describe('List console, network and accessibility issues instead'),
    offset: z.int().min(0).optional(),
  },
  output: findingsOutput,
  readOnly: true,
  async run({ report, filter = '', status, health, offset }, { bridge }) {
    if (health && !report) await bridge.audit?.done;
    const all = await bridge.findings(report);
    if (!filter && !status) return findingsDraft(all, { health, offset });

    const mentions = (text: string): boolean => text.toLowerCase().includes(filter.toLowerCase());
    const checks = all.checks.filter(({ name, result }) => mentions(name) && result.status === (status ?? result.status));
    const problems = status && status !== 'error' ? [] : all.problems.filter(mentions);
    if (!checks.length && !problems.length) {
      throw new DesignMatchError(`None of the ${all.checks.length} checks fits that filter and status. Call without them.`);
    }
    return findingsDraft({ checks, problems }, { health, offset, withPassing: true });
  },
});
