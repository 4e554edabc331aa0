import { text } from 'node:stream/consumers';
import { editFrom, hookOutput } from '../../hook/payload.js';

/** Under the 30 s that the plugin allows, with time to close the browser. */
const TIME_LIMIT_MS = 25_000;
const CLOSING_MS = 3000;

/** Never fails and never blocks: an agent's edit must not suffer from our check. DESIGN_MATCH_HOOK=debug shows what went wrong. */
export async function hook(): Promise<void> {
  const giveUp = (error: unknown): void => {
    if (process.env.DESIGN_MATCH_HOOK === 'debug') console.error(error);
    process.exit(0);
  };
  process.removeAllListeners('uncaughtException').on('uncaughtException', giveUp);
  setTimeout(giveUp, TIME_LIMIT_MS + CLOSING_MS, 'The time limit ran out.').unref();
  try {
    if (process.stdin.isTTY) return;
    const edit = editFrom(await text(process.stdin));
    if (!edit || process.env.DESIGN_MATCH_HOOK === 'off') return;
    const { checkAfterEdit } = await import('../../hook/after-edit.js');
    const draft = await checkAfterEdit(edit, AbortSignal.timeout(TIME_LIMIT_MS));
    if (draft) process.stdout.write(hookOutput(edit, draft));
  } catch (error) {
    giveUp(error);
  }
}
