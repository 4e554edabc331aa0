import { fitReply } from '../../../src/mcp/budget.js';
import { findingsDraft } from '../../../src/mcp/findings-reply.js';
import { fromOutcomes, fromReport } from '../../../src/mcp/findings.js';
import { writeOutcomes } from '../../../src/report/index.js';
import { Workspace } from '../../../src/session/workspace.js';
import { expect, test } from '../../support/index.js';
import { diffOutcome, editOf, patchOf } from '../../support/outcomes.js';

test("a reply gives an edit beside a URL's secret, and describes one that holds it", async ({ makeFolder }) => {
  const source = 'a { background: url(a.png?key=hunter2) red }\nb { mask: url(b.svg?key=hunter2) 1px }\n';
  const edits = [editOf('red', 'blue', source), editOf('url(b.svg?key=hunter2) 1px', 'url(b.svg?key=hunter2) 2px', source)];
  const patches = edits.map((edit) => patchOf(edit));
  const workspace = new Workspace({ root: makeFolder(), confined: true });
  const outcome = diffOutcome(patches, { fixedByPatches: true }, { sources: { 'app.css': source } });
  await writeOutcomes(workspace.reportDir, [{ test: { title: 'home' }, outcome }]);

  for (const findings of [fromOutcomes(workspace, [outcome]), await fromReport(workspace, workspace.reportDir)]) {
    const { content, structuredContent } = await fitReply({ ...findingsDraft(findings), pictures: [] }, 1000);
    expect(structuredContent?.edits).toMatchObject([{ oldText: 'red', newText: 'blue' }]);
    const text = JSON.stringify([content, structuredContent]);
    expect(text).toMatch(/Edit by hand.*app.css:2:11.*key=…\) 2px/);
    expect(text).not.toMatch(/hunter2|The edits make it match/);
  }
});
