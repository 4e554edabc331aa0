import fs from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { DesignMatchError, messageOf } from '../model/errors.js';
import { parseInput } from '../model/options.js';
import { didYouMean } from '../model/suggest.js';
import { contradictionIn, profileSchema, type OAuthSettings } from './profile.js';
import { stateDir } from './state-dir.js';

const storedSchema = z.object({
  version: z.literal(1),
  profile: profileSchema,
  tokens: z
    .object({
      /** As the server sent it. */
      response: z.looseObject({
        access_token: z.string(),
        refresh_token: z.string().optional(),
        expires_in: z.number().optional(),
      }),
      obtainedAt: z.number(),
      /** A hash of the resolved settings, so that another `env:` user or server does not get these tokens. */
      settings: z.string(),
    })
    .optional(),
});

export type Stored = z.infer<typeof storedSchema>;
export type Tokens = NonNullable<Stored['tokens']>;

/** A profile without its secrets. */
export interface ProfileSummary {
  name: string;
  origins: string[];
  kind: OAuthSettings['grant'] | 'token' | 'values';
  placements: string[];
  /** When the stored access token expires, in ISO 8601. */
  expiresAt?: string;
  file: string;
}

const NAME = /^\w[\w.-]{0,63}$/;
const folder = (): string => path.join(stateDir(), 'profiles');

export function profileFile(name: string): string {
  if (NAME.test(name)) return path.join(folder(), `${name}.json`);
  throw new DesignMatchError(`"${name}" cannot name a profile. Use up to 64 letters, digits, dots, dashes and underscores.`);
}

/** Creates or replaces a profile. `env:NAME` values are stored as written. */
export async function saveProfile(name: string, input: unknown): Promise<ProfileSummary> {
  const profile = parseWithoutValues(profileSchema, input, 'profile setting');
  const contradiction = contradictionIn(profile);
  if (contradiction) throw new DesignMatchError(`The profile "${name}" ${contradiction}.`);
  const stored: Stored = { version: 1, profile: { ...profile, origins: profile.origins.map((url) => new URL(url).origin) } };
  await writeStored(name, stored);
  return summarise(name, stored);
}

export async function listProfiles(): Promise<ProfileSummary[]> {
  return Promise.all((await profileNames()).map(async (name) => summarise(name, await readStored(name))));
}

export async function removeProfile(name: string): Promise<void> {
  await fs.rm(await existingFile(name));
}

export async function readStored(name: string): Promise<Stored> {
  const file = await existingFile(name);
  try {
    return storedSchema.parse(JSON.parse(new TextDecoder().decode(await fs.readFile(file))));
  } catch {
    // The parser's own message would quote the file, secrets included.
    throw new DesignMatchError(`${file} is not a readable profile. Save the profile "${name}" again, or remove it.`);
  }
}

export async function writeStored(name: string, stored: Stored): Promise<void> {
  const file = profileFile(name);
  try {
    await fs.mkdir(folder(), { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, `${JSON.stringify(stored, null, 2)}\n`, { mode: 0o600 });
  } catch (error) {
    throw new DesignMatchError(`Cannot write ${file}: ${messageOf(error)}. Set DESIGN_MATCH_STATE_DIR to a writable folder.`);
  }
}

export function summarise(name: string, { profile, tokens }: Stored): ProfileSummary {
  const kind = profile.oauth?.grant ?? (profile.token ? 'token' : 'values');
  const lifetime = tokens?.response.expires_in;
  return {
    name,
    origins: profile.origins,
    kind,
    placements: profile.placements ?? (kind === 'values' ? [] : ['header']),
    ...(tokens && lifetime !== undefined && { expiresAt: new Date(tokens.obtainedAt + lifetime * 1000).toISOString() }),
    file: profileFile(name),
  };
}

/** As `parseInput`, but the message leaves out the wrong value, which may be a secret in the wrong place. */
export function parseWithoutValues<T>(schema: z.ZodType<T>, input: unknown, what: string): T {
  const [issue] = schema.safeParse(input).error?.issues ?? [];
  if (!issue || issue.code === 'unrecognized_keys') return parseInput(schema, input, what);
  if (issue.code === 'invalid_key') throw new DesignMatchError(`Invalid ${what}: a name is empty, or holds a space or a colon.`);
  throw new DesignMatchError(`Invalid ${what}${issue.path.length ? ` "${issue.path.join('.')}"` : ''}. ${issue.message}.`);
}

async function profileNames(): Promise<string[]> {
  const files = await fs.readdir(folder()).catch(() => []);
  return files.flatMap((file) => (file.endsWith('.json') && NAME.test(file.slice(0, -5)) ? [file.slice(0, -5)] : [])).sort();
}

async function existingFile(name: string): Promise<string> {
  const names = await profileNames();
  if (names.includes(name)) return profileFile(name);
  const hint = didYouMean(name, names) || ' Save one with `design-match auth login <name> --from <file>`.';
  throw new DesignMatchError(`There is no profile "${name}".${hint}`);
}
