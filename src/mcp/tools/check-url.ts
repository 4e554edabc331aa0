import { z } from 'zod';
import { DesignMatchError } from '../../model/errors.js';
import { describeLabel, forgetCaptures, listCaptures } from '../../session/captures.js';
import type { Checked } from '../../session/check-page.js';
import { plainOptionsSchema, viewportSchema } from '../../session/options.js';
import type { Workspace } from '../../session/workspace.js';
import { Audit } from '../audit.js';
import type { Draft } from '../budget.js';
import { briefHealth, findingsDraft, findingsOutput } from '../findings-reply.js';
import { fromOutcomes } from '../findings.js';
import { defineTool } from '../tool.js';

export const checkUrl = defineTool({
  name: 'check_url',
  description:
    "Compares a page with a design or a second URL, with no spec. Returns each difference with tested source edits. With no design or second URL, compares with the label's previous capture and stores a new one.",
  input: {
    url: z.string().min(1).optional().describe('URL or /route. Omit for the page that browse has open'),
    design: z.string().min(1).optional().describe('File (designs/ is searched first), image URL or Figma link'),
    against: z.string().min(1).optional().describe('Second page URL'),
    label: z.string().optional(),
    captures: z.enum(['list', 'forget']).optional().describe('Manage stored captures instead; label "*" forgets all'),
    selector: z.string().min(1).optional().describe('Compare one element'),
    viewport: viewportSchema.optional(),
    colorScheme: z.enum(['light', 'dark']).optional(),
    profile: z.string().min(1).optional().describe('Saved login'),
    options: plainOptionsSchema.optional().describe("toMatchDesign's options; mask takes selectors"),
  },
  output: {
    ...findingsOutput,
    status: z.enum([...findingsOutput.status.options, 'stored', 'listed', 'forgotten']),
    label: z.string().optional(),
    labels: z.array(z.object({ label: z.string(), captures: z.int(), takenAt: z.string() })).optional(),
  },
  async run({ url, captures, viewport, colorScheme, ...check }, { bridge, signal, replied }) {
    if (captures) return manageCaptures(bridge.workspace, captures, check.label);
    if (!url && (viewport || colorScheme || check.profile)) {
      throw new DesignMatchError('viewport, colorScheme and profile need a url. Change the open page with browse.');
    }
    const { checkPage } = await import('../../session/check-page.js');
    const context = { ...(viewport && { viewport }), ...(colorScheme && { colorScheme }) };
    const page = url ?? bridge.browsed.page;
    const work = (): Promise<Checked> => checkPage(bridge.session, { ...check, page, context, signal, quick: true });
    await bridge.audit?.abandon();
    const { outcomes, label, health = [], unaudited } = await (url ? work() : bridge.browsed.cancellable(signal, work));
    const tabReady = replied.then(() => (url ? bridge.session.prepareTab() : undefined));

    if (!outcomes.length) {
      // read_report has no findings in which to show the rest.
      const parts = health.flatMap((issue) => briefHealth([issue], [], false));
      return { head: `stored: the first capture of ${label}. Edit, then call again.`, data: { status: 'stored', label }, parts };
    }
    const findings = bridge.remember(fromOutcomes(bridge.workspace, outcomes));
    const errors = outcomes.map(({ result }) => result.error);
    const draft = { ...findingsDraft(findings), isError: errors.every(Boolean) };
    if (unaudited) {
      bridge.audit = new Audit(unaudited, findings.checks[0].result.health, tabReady);
      draft.parts.push({ text: 'Accessibility: read_report health=true.' });
    }
    return label
      ? { ...draft, head: `${draft.head} Compared with the previous capture.`, data: { ...draft.data, label } }
      : draft;
  },
});

function manageCaptures(workspace: Workspace, action: 'list' | 'forget', label: string | undefined): Draft {
  if (action === 'forget') {
    if (!label) throw new DesignMatchError('Name the label to forget, or "*" for all.');
    return { head: `Captures forgotten: ${forgetCaptures(workspace, label)}.`, data: { status: 'forgotten' }, parts: [] };
  }
  const parts = listCaptures(workspace).map(({ label, captures }) => ({
    text: describeLabel(label, captures),
    data: { labels: [{ label, captures: captures.length, takenAt: captures[0].takenAt }] },
  }));
  return { head: `Labels: ${parts.length}.`, data: { status: 'listed' }, parts };
}
