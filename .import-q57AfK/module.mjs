// src/report/schema.ts
import { z as z2 } from "zod";

// src/model/report.ts
import { z } from "zod";
var SCHEMA_VERSION = 1;
var size = z.object({ width: z.number(), height: z.number() });
var point = z.object({ x: z.number(), y: z.number() });
var rect = point.extend(size.shape);
var confidence = z.enum(["high", "medium", "low"]);
var position = z.object({
  file: z.string().describe("Relative to repoRoot, with forward slashes."),
  line: z.int().min(1),
  column: z.int().min(1)
});
var location = position.extend({
  via: z.enum(["source-map", "served-file", "search"]).describe("How the place was found."),
  confidence,
  dependency: z.string().optional().describe("The package that owns the file, where the project does not.")
});
var edit = position.extend({
  oldText: z.string().describe("The exact text at this position in the unpatched file; empty for an insertion."),
  newText: z.string()
});
var designToken = z.object({ name: z.string(), value: z.string(), kind: z.string().optional() });
var token = z.object({
  name: z.string(),
  reference: z.string().describe("How source code refers to the token."),
  kind: z.enum(["css-variable", "sass-variable", "less-variable", "tailwind", "json-token", "shopify-setting"])
});
var patch = position.extend({
  regionId: z.int(),
  property: z.string(),
  current: z.string().describe("The source text today; empty where the declaration is missing."),
  suggested: z.string().describe("The source text to write."),
  value: z.string().describe("What the suggested text resolves to."),
  token: token.optional(),
  figmaToken: designToken.optional(),
  confidence,
  verified: z.object({
    tried: z.string().describe("The change that was made in the live page."),
    before: z.number().describe("The mismatch before the change, in weighted pixels."),
    after: z.number()
  }),
  reach: z.object({
    selector: z.string(),
    elements: z.int().describe("How many elements of this page the edit reaches."),
    condition: z.string().optional().describe("The media, container or supports condition of the rule.")
  }),
  notes: z.array(z.string()),
  edits: z.array(edit)
});
var element = z.object({
  tag: z.string(),
  id: z.string().nullable(),
  classes: z.array(z.string()),
  selector: z.string(),
  text: z.string().optional(),
  computedStyle: z.record(z.string(), z.string()).optional(),
  markup: location.optional()
});
var rule = z.object({
  selector: z.string(),
  condition: z.string().optional(),
  property: z.string(),
  value: z.string(),
  source: location.nullable().describe("The winning declaration; null where only DOM evidence exists."),
  confidence
});
var region = rect.extend({
  id: z.int(),
  kind: z.enum(["colour", "spacing", "size", "typography", "shape", "text", "image", "missing", "extra"]),
  summary: z.string(),
  severity: z.enum(["high", "medium", "low"]),
  score: z.number().min(0).max(1),
  pixelCount: z.int(),
  colourDelta: z.number().describe("Mean OKLab distance of the differing pixels; 1 is black against white."),
  designBox: rect.describe("Where the same content lies in the design, in the coordinates of the page."),
  patchedBox: rect.optional().describe("Where it lies once all patches are applied."),
  moved: z.object({ from: point, to: point }).optional().describe("From its place in the design to its place in the page."),
  elements: z.array(rect.extend({ selector: z.string() })).describe("The elements that share this cause; at most 20."),
  figmaNode: z.string().optional(),
  notes: z.array(z.string()),
  source: z.object({ element: element.nullable(), rules: z.array(rule), confidence })
});
var healthIssue = z.object({
  kind: z.enum(["console", "exception", "request", "overflow", "accessibility"]),
  message: z.string(),
  count: z.int(),
  url: z.string().optional(),
  resourceType: z.string().optional()
});
var capture = z.object({
  url: z.string().optional(),
  title: z.string().optional(),
  browser: z.string().optional(),
  target: z.string().describe('"page", "image", or the locator.'),
  viewport: size.optional(),
  origin: point.describe("The page position of the images' top left corner. Images have one pixel per CSS px."),
  size,
  designSize: size,
  scale: z.number().describe("Pixels of the design file per CSS px."),
  level: z.enum(["exact", "export", "lossy"]).describe("How much rendering noise the verdict allowed."),
  breakpoints: z.array(z.string()).describe("The page's media and container conditions; read when a check fails."),
  durationMs: z.number()
});
var metric = z.number().nullable().describe("Null where the check passed and no option asked for the figure.");
var result = z.object({
  design: z.string().describe("The design's name."),
  status: z.enum(["match", "diff", "error"]),
  error: z.string().optional(),
  similarity: metric,
  diffRatio: metric,
  ssim: metric,
  metrics: z.object({
    diffPixels: z.int(),
    totalPixels: z.int().describe("Compared pixels; ignored ones are left out."),
    ssimChannels: z.object({ r: z.number(), g: z.number(), b: z.number() }),
    bounds: rect.nullable(),
    heatGrid: z.array(z.array(z.number())).describe("The share of differing pixels in each ninth, by rows.")
  }).optional(),
  capture: capture.nullable().describe("Null where an error came before the capture."),
  regions: z.array(region),
  omittedRegions: z.int(),
  patches: z.array(patch),
  fixedByPatches: z.boolean().describe("Whether the page matched with all patches applied together."),
  health: z.array(healthIssue),
  trace: z.object({ status: z.enum(["ok", "partial", "skipped", "failed"]), warnings: z.array(z.string()) })
});
var schemas = { result, edit, patch, rect, size, designToken };

// src/report/schema.ts
var GENERATOR = "playwright-design-match";
var test = z2.object({
  title: z2.string().describe("The test's own title, without its describe blocks."),
  describes: z2.array(z2.string()).describe("The titles of those blocks, outermost first."),
  file: z2.string().describe("Empty where the check did not come from a spec."),
  line: z2.int().min(0),
  project: z2.string()
});
var artifacts = z2.object({ expected: z2.string(), actual: z2.string(), diff: z2.string(), patched: z2.string(), thumbnail: z2.string() }).partial().describe("Images, relative to the report's folder.");
var check = z2.object({
  id: z2.string().describe("The same in every run of the same test."),
  test,
  failed: z2.boolean().describe("False for a difference under .not, and for one that a later try in the same test made good."),
  negated: z2.boolean().describe("Whether the assertion was under .not."),
  flaky: z2.boolean().describe("Whether it passed only after failing."),
  ...schemas.result.shape,
  artifacts
});
var conflict = z2.object({
  reason: z2.enum(["disagreement", "passing-check", "source-changed"]),
  message: z2.string(),
  checks: z2.array(z2.string()).describe("The ids of the checks on the other side; at most 20.")
});
var excerptLine = z2.object({
  change: z2.enum(["none", "removed", "added"]),
  line: z2.int().describe("In the unpatched file; for an added line, in the patched one."),
  text: z2.string()
});
var fix = schemas.patch.pick({ file: true, line: true, column: true, property: true, current: true, suggested: true }).extend({
  id: z2.string(),
  path: z2.string().describe("The file as fixes.patch names it: relative to the root of its git repository."),
  patches: z2.array(z2.object({ check: z2.string(), index: z2.int() })).describe("The checks that asked for these edits."),
  conflict: conflict.optional().describe("Why the fix is not in fixes.patch."),
  excerpt: z2.array(excerptLine).describe("The lines around the edits, for display; long ones are shortened."),
  diff: z2.string().optional().describe("This fix alone, for git apply. Absent where it would exceed 20,000 characters.")
});
var failedTest = z2.object({
  test,
  status: z2.enum(["failed", "timedOut", "passed"]).describe('"passed" where the test was expected to fail.'),
  error: z2.string().describe("Its first error.")
});
var reportSchema = z2.object({
  generator: z2.literal(GENERATOR),
  schemaVersion: z2.literal(SCHEMA_VERSION),
  startedAt: z2.string().describe("ISO 8601."),
  partial: z2.boolean().describe("Whether the run stopped before all of its tests had finished."),
  shard: z2.object({ current: z2.int(), total: z2.int() }).optional(),
  errors: z2.array(z2.string()).describe("Errors outside any test, such as a spec that does not load."),
  failedTests: z2.array(failedTest).describe("Tests that failed without a failed check. Their files are relative to the Playwright config's folder."),
  checks: z2.array(check),
  fixes: z2.array(fix).describe("The patches of all failed checks, with equal ones merged.")
}).meta({ title: "playwright-design-match report" });
export {
  GENERATOR,
  reportSchema
};
