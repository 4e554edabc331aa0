import { z } from 'zod';
import { SCHEMA_VERSION, schemas } from '../model/report.js';

export const GENERATOR = 'playwright-design-match';

const test = z.object({
  title: z.string().describe("The test's own title, without its describe blocks."),
  describes: z.array(z.string()).describe('The titles of those blocks, outermost first.'),
  file: z.string().describe('Empty where the check did not come from a spec.'),
  line: z.int().min(0),
  project: z.string(),
});

const artifacts = z
  .object({ expected: z.string(), actual: z.string(), diff: z.string(), patched: z.string(), thumbnail: z.string() })
  .partial()
  .describe("Images, relative to the report's folder.");

const check = z.object({
  id: z.string().describe('The same in every run of the same test.'),
  test,
  failed: z.boolean().describe('False for a difference under .not, and for one that a later try in the same test made good.'),
  negated: z.boolean().describe('Whether the assertion was under .not.'),
  flaky: z.boolean().describe('Whether it passed only after failing.'),
  repoRoot: z
    .string()
    .describe("Relative to the Playwright config's folder, or to the working directory where there is no config."),
  ...schemas.result.shape,
  artifacts,
});

const conflict = z.object({
  reason: z.enum(['disagreement', 'passing-check', 'source-changed', 'url-secret']),
  message: z.string(),
  checks: z.array(z.string()).describe('The ids of the checks on the other side; at most 20.'),
});

const excerptLine = z.object({
  change: z.enum(['none', 'removed', 'added']),
  line: z.int().describe('In the unpatched file; for an added line, in the patched one.'),
  text: z.string(),
});

const fix = schemas.patch.pick({ file: true, line: true, column: true, property: true, current: true, suggested: true }).extend({
  id: z.string(),
  path: z.string().describe('The file as fixes.patch names it: relative to the root of its git repository.'),
  patches: z.array(z.object({ check: z.string(), index: z.int() })).describe('The checks that asked for these edits.'),
  conflict: conflict.optional().describe('Why the fix is not in fixes.patch.'),
  excerpt: z.array(excerptLine).describe('The lines around the edits, for display; long ones are shortened.'),
  diff: z
    .string()
    .optional()
    .describe('This fix alone, for git apply. Absent where it is very long or would show a URL’s secrets.'),
});

const failedTest = z.object({
  test,
  status: z.enum(['failed', 'timedOut', 'passed']).describe('"passed" where the test was expected to fail.'),
  error: z.string().describe('Its first error.'),
});

const shard = z.object({ current: z.int(), total: z.int() });

export const reportSchema = z
  .object({
    generator: z.literal(GENERATOR),
    schemaVersion: z.literal(SCHEMA_VERSION),
    startedAt: z.string().describe('ISO 8601.'),
    partial: z.boolean().describe('Whether the run stopped before all of its tests had finished, or a merge lacked shards.'),
    shard: shard.optional(),
    missingShards: z.array(shard).optional().describe('The shards whose blobs merge-reports was not given.'),
    errors: z.array(z.string()).describe('Errors outside any test, such as a spec that does not load.'),
    failedTests: z
      .array(failedTest)
      .describe("Tests that failed without a failed check. Their files are relative to the Playwright config's folder."),
    checks: z.array(check),
    fixes: z.array(fix).describe('The patches of all failed checks, with equal ones merged.'),
  })
  .meta({ title: 'playwright-design-match report' });

export type Report = z.infer<typeof reportSchema>;
export type Shard = z.infer<typeof shard>;
export type TestRef = z.infer<typeof test>;
export type Check = z.infer<typeof check>;
export type Artifacts = z.infer<typeof artifacts>;
export type Fix = z.infer<typeof fix>;
export type Conflict = z.infer<typeof conflict>;
export type ExcerptLine = z.infer<typeof excerptLine>;
export type FailedTest = z.infer<typeof failedTest>;
