import { DesignMatchError, messageOf } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';

/** What to tell the user. Only a fault of ours gets a crash report; bad input and a full or locked disk do not. */
export async function explainError(error: unknown, where: string): Promise<string> {
  if (error instanceof DesignMatchError) return error.message;
  const message = redactUrls(messageOf(error));
  if (error instanceof Error && 'syscall' in error) return message;
  const { writeCrashReport } = await import('../crash/index.js');
  return `${message.split('\n')[0]}\n${await writeCrashReport(error, where)}`;
}
