import fs from 'node:fs/promises';
import { listProfiles, login, removeProfile, saveProfile } from '../../auth/index.js';
import { DesignMatchError } from '../../model/errors.js';
import type { JsonFlag } from '../flags.js';
import { print, progress } from '../output.js';

interface Flags extends JsonFlag {
  from?: string;
  origin?: string[];
  token?: string;
  open: boolean;
}

export async function signIn(name: string, flags: Flags): Promise<void> {
  const { from, origin, token } = flags;
  if (from || origin || token) {
    const definition = from ? await readDefinition(from) : {};
    await saveProfile(name, { ...definition, ...(origin && { origins: origin }), ...(token && { token }) });
  }
  const openUrl = async (url: string): Promise<void> => {
    progress(`Sign in at ${url}`);
    if (flags.open) await (await import('open')).default(url);
  };
  const profile = await login(name, { openUrl });
  print(flags, profile, `The profile is ready for ${profile.origins.join(', ')}. Use it with --profile ${name}.`);
}

export async function signOut(name: string, flags: JsonFlag): Promise<void> {
  await removeProfile(name);
  print(flags, { removed: name }, `The profile "${name}" and its tokens are deleted.`);
}

export async function list(flags: JsonFlag): Promise<void> {
  const profiles = await listProfiles();
  const lines = profiles.map(({ name, kind, origins }) => `${name}: ${kind}, for ${origins.join(', ')}`);
  print(flags, profiles, lines.join('\n') || 'There are no profiles. `design-match auth login --help` shows how to save one.');
}

async function readDefinition(file: string): Promise<object> {
  try {
    return JSON.parse(new TextDecoder().decode(await fs.readFile(file))) as object;
  } catch (error) {
    // A syntax error's own message quotes the text around it, which may be a secret.
    const reason = (error as NodeJS.ErrnoException).code ?? 'it must be plain JSON, with no comments or trailing commas';
    throw new DesignMatchError(`Could not read the profile in ${file} (${reason}). See docs/auth.md for an example.`);
  }
}
