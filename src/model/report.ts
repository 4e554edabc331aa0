import { z } from 'zod';

export const SCHEMA_VERSION = 1;

const size = z.object({ width: z.number(), height: z.number() });
const point = z.object({ x: z.number(), y: z.number() });
const rect = point.extend(size.shape);
const confidence = z.enum(['high', 'medium', 'low']);
const position = z.object({
  file: z.string().describe('Relative to repoRoot, with forward slashes.'),
  line: z.int().min(1),
  column: z.int().min(1),
});

const location = position.extend({
  via: z.enum(['source-map', 'served-file', 'search']).describe('How the place was found.'),
  confidence,
  dependency: z.string().optional().describe('The package that owns the file, where the project does not.'),
});

const edit = position.extend({
  oldText: z.string().describe('The exact text at this position in the unpatched file; empty for an insertion.'),
  newText: z.string(),
});

const designToken = z.object({ name: z.string(), value: z.string(), kind: z.string().optional() });

const token = z.object({
  name: z.string(),
  reference: z.string().describe('How source code refers to the token.'),
  kind: z.enum(['css-variable', 'sass-variable', 'less-variable', 'tailwind', 'json-token', 'shopify-setting']),
});

const patch = position.extend({
  regionId: z.int(),
  property: z.string(),
  current: z.string().describe('The source text today; empty where the declaration is missing.'),
  suggested: z.string().describe('The source text to write.'),
  value: z.string().describe('What the suggested text resolves to.'),
  token: token.optional(),
  figmaToken: designToken.optional(),
  confidence,
  verified: z.object({
    tried: z.string().describe('The change that was made in the live page.'),
    before: z.number().describe('The mismatch before the change, in weighted pixels.'),
    after: z.number(),
  }),
  reach: z.object({
    selector: z.string(),
    elements: z.int().describe('How many elements of this page the edit reaches.'),
    condition: z.string().optional().describe('The media, container or supports condition of the rule.'),
  }),
  notes: z.array(z.string()),
  edits: z.array(edit),
});

const element = z.object({
  tag: z.string(),
  id: z.string().nullable(),
  classes: z.array(z.string()),
  selector: z.string(),
  text: z.string().optional(),
  computedStyle: z.record(z.string(), z.string()).optional(),
  markup: location.optional(),
});

const rule = z.object({
  selector: z.string(),
  condition: z.string().optional(),
  property: z.string(),
  value: z.string(),
  source: location.nullable().describe('The winning declaration; null where only DOM evidence exists.'),
  confidence,
});

const region = rect.extend({
  id: z.int(),
  kind: z.enum(['colour', 'spacing', 'size', 'typography', 'shape', 'text', 'image', 'missing', 'extra']),
  summary: z.string(),
  severity: z.enum(['high', 'medium', 'low']),
  score: z.number().min(0).max(1),
  pixelCount: z.int(),
  colourDelta: z.number().describe('Mean OKLab distance of the differing pixels; 1 is black against white.'),
  designBox: rect.describe('Where the same content lies in the design, in the coordinates of the page.'),
  patchedBox: rect.optional().describe('Where it lies once all patches are applied.'),
  moved: z.object({ from: point, to: point }).optional().describe('From its place in the design to its place in the page.'),
  elements: z.array(rect.extend({ selector: z.string() })).describe('The elements that share this cause; at most 20.'),
  figmaNode: z.string().optional(),
  notes: z.array(z.string()),
  source: z.object({ element: element.nullable(), rules: z.array(rule), confidence }),
});

const healthIssue = z.object({
  kind: z.enum(['console', 'exception', 'request', 'overflow', 'accessibility']),
  message: z.string(),
  count: z.int(),
  url: z.string().optional(),
  resourceType: z.string().optional(),
});

const capture = z.object({
  url: z.string().optional(),
  title: z.string().optional(),
  browser: z.string().optional(),
  target: z.string().describe('"page", "image", or the locator.'),
  viewport: size.optional(),
  origin: point.describe("The page position of the images' top left corner. Images have one pixel per CSS px."),
  size,
  designSize: size,
  scale: z.number().describe('Pixels of the design file per CSS px.'),
  level: z.enum(['exact', 'export', 'lossy']).describe('How much rendering noise the verdict allowed.'),
  breakpoints: z.array(z.string()).describe("The page's media and container conditions; read when a check fails."),
  durationMs: z.number(),
});

const metric = z.number().nullable().describe('Null where the check passed and no option asked for the figure.');

const result = z.object({
  design: z.string().describe("The design's name."),
  status: z.enum(['match', 'diff', 'error']),
  error: z.string().optional(),
  similarity: metric,
  diffRatio: metric,
  ssim: metric,
  metrics: z
    .object({
      diffPixels: z.int(),
      totalPixels: z.int().describe('Compared pixels; ignored ones are left out.'),
      ssimChannels: z.object({ r: z.number(), g: z.number(), b: z.number() }),
      bounds: rect.nullable(),
      heatGrid: z.array(z.array(z.number())).describe('The share of differing pixels in each ninth, by rows.'),
    })
    .optional(),
  capture: capture.nullable().describe('Null where an error came before the capture.'),
  regions: z.array(region),
  omittedRegions: z.int(),
  patches: z.array(patch),
  fixedByPatches: z.boolean().describe('Whether the page matched with all patches applied together.'),
  health: z.array(healthIssue),
  trace: z.object({ status: z.enum(['ok', 'partial', 'skipped', 'failed']), warnings: z.array(z.string()) }),
});

/** The parts from which the reporter's file format is put together. */
export const schemas = { result, edit, patch, rect, size, designToken };

export type CheckResult = z.infer<typeof result>;
export type CaptureInfo = z.infer<typeof capture>;
export type Level = CaptureInfo['level'];
export type Region = z.infer<typeof region>;
export type RegionKind = Region['kind'];
export type Patch = z.infer<typeof patch>;
export type Edit = z.infer<typeof edit>;
export type Token = z.infer<typeof token>;
export type DesignToken = z.infer<typeof designToken>;
export type SourceLocation = z.infer<typeof location>;
export type Confidence = z.infer<typeof confidence>;
export type HealthIssue = z.infer<typeof healthIssue>;
