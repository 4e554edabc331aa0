import { z } from 'zod';
import { DesignMatchError } from '../../model/errors.js';
import { overlaps, type Rect } from '../../model/geometry.js';
import { schemas, type Region, type SourceLocation } from '../../model/report.js';
import { describeBox, describeMove } from '../../report/wording.js';
import { quoted, type Part } from '../budget.js';
import { boxAround, cropOf } from '../crops.js';
import { patchParts } from '../findings-reply.js';
import type { Check } from '../findings.js';
import { defineTool } from '../tool.js';

/** Small boxes are enlarged, up to about this size, so that a model can see single pixels. */
const ZOOMED_SIDE_PX = 400;

export const getRegion = defineTool({
  name: 'get_region',
  description: 'One region in full (element, rules, notes, edits), or any box in CSS px, with a design / page crop.',
  input: {
    region: z.int().optional(),
    box: schemas.rect.optional(),
    check: z.int().optional().describe('Default: the first that failed'),
    report: z.string().min(1).optional(),
  },
  output: { check: z.int(), box: schemas.rect, edits: z.array(schemas.edit).optional() },
  defaultTokens: 2000,
  readOnly: true,
  async run(input, { bridge }) {
    if ((input.region === undefined) === !input.box) throw new DesignMatchError('Give either a region or a box.');
    const { checks } = await bridge.findings(input.report);
    const check = input.check === undefined ? (checks.find(({ failed }) => failed) ?? checks[0]) : checks[input.check - 1];
    if (!check) throw new DesignMatchError(`There is no check ${input.check ?? 1}: the findings have ${checks.length}.`);

    const { regions } = check.result;
    const region = regions.find(({ id }) => id === input.region);
    const box = input.box ?? region;
    if (!box) {
      const ids = regions.map(({ id }) => id).join(', ') || 'none';
      throw new DesignMatchError(`Check ${check.number} has no region ${input.region}. It has: ${ids}.`);
    }
    const pictures = cropOf(check, 'design and page', region ? boxAround(region) : box, zoomFor);
    if (!region && !pictures.length) {
      throw new DesignMatchError(
        check.images
          ? `The box ${describeBox(box)} lies outside the page and the design. Try another.`
          : `Check ${check.number} kept no images: its status is ${check.result.status}. Take a screenshot with browse.`,
      );
    }
    const inBox = regions.filter((one) => overlaps(one, box)).map(({ id, summary }) => quoted(`${id}. ${summary}`));
    const rounded = [box.x, box.y, box.width, box.height].map(Math.round);
    return {
      head: `${region ? `Region ${region.id}, ${region.kind}, ${region.severity} severity,` : 'Box'} at ${describeBox(box)}.`,
      data: { check: check.number, box: { x: rounded[0], y: rounded[1], width: rounded[2], height: rounded[3] } },
      parts: region ? regionInFull(check, region) : inBox,
      pictures,
    };
  },
});

function zoomFor({ width, height }: Rect): number {
  return Math.min(4, Math.max(1, Math.floor(ZOOMED_SIDE_PX / Math.max(width, height))));
}

function regionInFull(check: Check, region: Region): Part[] {
  const { element, rules } = region.source;
  const at = (place?: SourceLocation | null): string =>
    place ? ` at ${check.fromRoot(place.file)}:${place.line}:${place.column}${place.dependency ? ' (a dependency)' : ''}` : '';
  const patches = check.result.patches.filter(({ regionId }) => regionId === region.id);
  const style = Object.entries(element?.computedStyle ?? {}).map(([name, value]) => `${name}: ${value}`);
  const lines = [
    ...patches.flatMap(({ property, value, confidence, reach, verified, notes }) => [
      `Edit: ${property} becomes ${value} for ${reach.elements} × ${reach.selector}${reach.condition ? ` in ${reach.condition}` : ''}; ${confidence} confidence; mismatch ${Math.round(verified.before)} → ${Math.round(verified.after)}`,
      ...notes,
    ]),
    ...region.notes,
    `In the design: ${describeBox(region.designBox)}; ${region.pixelCount} pixels differ`,
    describeMove(region),
    region.figmaNode && `Figma layer: ${region.figmaNode}`,
    element && `Element: ${element.selector}${element.text ? ` ${JSON.stringify(element.text)}` : ''}${at(element.markup)}`,
    ...rules.map(
      (rule) => `Rule: ${rule.condition ?? ''} ${rule.selector} { ${rule.property}: ${rule.value} }${at(rule.source)}`,
    ),
    region.elements.length > 1 && `Elements: ${region.elements.map((one) => `${one.selector} ${describeBox(one)}`).join('; ')}`,
    style.length > 0 && `Computed: ${style.join('; ')}`,
  ];
  return [
    quoted(region.summary, 1000),
    ...patchParts(check, region, new Set()),
    ...lines.flatMap((line) => (line ? quoted(line, 1000) : [])),
  ];
}
