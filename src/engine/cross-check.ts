import type { Subject } from '../capture/subject.js';
import type { PageCheck } from './check-page.js';

/** Rounding makes a look at a page that has moved a little better or worse by this much. */
const NOISE = 15;

/** Tries each viewport's patches at the others, and withdraws those that take the page further from its design there. */
export async function crossCheck(subject: Subject, checks: PageCheck[]): Promise<void> {
  for (const there of checks) {
    const foreign = checks.filter((check) => check !== there && check.outcome.result.patches.length);
    if (!foreign.length) continue;
    await subject.inPage.call('unhint', there.observed.unhinted);
    await there.observed.comparison.frame();
    const width = there.outcome.result.capture?.viewport?.width;
    for (const { outcome, fixes } of foreign) {
      for (const fix of fixes) {
        const at = outcome.result.patches.findIndex((patch) => patch.edits === fix.draft.edits);
        if (at < 0) continue;
        await subject.inPage.call('apply', fix.key, fix.candidate.knob.id, fix.draft.effects);
        const { mismatch } = await there.observed.comparison.look(true);
        await subject.inPage.call('lift', fix.key);
        const patch = outcome.result.patches[at];
        patch.notes = [...patch.notes.filter((note) => !note.includes('only the width')), `Also tried at ${width}px.`];
        if (mismatch <= there.observed.look.mismatch + (there.observed.look.findings.length ? NOISE : 0)) continue;
        outcome.result.patches.splice(at, 1);
        outcome.patchFootprints.splice(at, 1);
        outcome.result.fixedByPatches = false;
        const edit = `${patch.file}:${patch.line} ${patch.property}: ${patch.suggested}`;
        outcome.result.regions
          .find((region) => region.id === patch.regionId)
          ?.notes.push(`${edit} mends this width but harms ${width}px, so it was dropped. Set it inside a media query.`);
      }
    }
  }
}
