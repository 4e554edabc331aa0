import { sidesFound } from '../../look/landmarks.js';
import type { Look } from '../../look/types.js';
import { bottom, right, snap } from '../../model/geometry.js';
import { shadeAt, SHADOW_REACH_PX } from '../../model/shadow.js';
import type { PageNode } from '../../model/snapshot.js';
import { rgbAt } from '../../pixels/raster.js';
import { restyle, type Wish } from '../restyle.js';
import type { FixKind } from '../types.js';

/** How much darker or lighter than the fitted shadow a token's may be. */
const SLACK = 0.05;
/** A fainter shadow than this would only be fitted to noise. */
const FAINTEST = { exact: 0.025, export: 0.025, lossy: 0.035 };

/** How much darker than its surroundings the design is outside each side of a box, by distance, from 0 to 1. */
function profiles({ pair, boxes, limits }: Look, node: PageNode): number[][] {
  const box = snap(node.rect);
  const [top = 0, end = 0, foot = 0, start = 0] = boxes.get(node.id) ?? [];
  const [x, y] = [Math.round(box.x + box.width / 2) + start, Math.round(box.y + box.height / 2) + top];
  const points: ((out: number) => [number, number])[] = [
    (out) => [x, box.y + top - 1 - out],
    (out) => [right(box) + end + out, y],
    (out) => [x, bottom(box) + foot + out],
    (out) => [box.x + start - 1 - out, y],
  ];
  const lights = points.map((at) =>
    Array.from({ length: SHADOW_REACH_PX }, (_, out) => rgbAt(pair.design, ...at(out)).reduce((a, b) => a + b) / 3),
  );
  // An export blurs a border onto the first pixel beyond it.
  for (const light of node.borders && limits.level !== 'exact' ? lights : [])
    light[0] = Math.max(light[0], 2 * light[1] - light[2]);
  // A shadow only fades outwards; where it gets darker again, something else begins.
  const fading = lights.map((light) =>
    light.slice(
      0,
      Math.max(
        1,
        [...light, -9].findIndex(
          (value, out) => out > 0 && (value < light[out - 1] - 1.5 || (out > 2 && value > light[out - 1] + 12)),
        ),
      ),
    ),
  );
  const clear = Math.max(...fading.map((light) => light.at(-1) ?? 0), 1);
  return fading.map((light) => light.map((value) => 1 - value / clear));
}

/** The single black shadow that best explains the profiles. */
function fitShadow(sides: number[][], faintest: number): string {
  let best = { error: sides.flat().reduce((sum, value) => sum + value * value, 0) * 0.5 - 1e-4, css: 'none' };
  for (const blur of [0, 2, 3, 4, 6, 8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 40, 48]) {
    for (const y of [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24]) {
      for (const x of blur || !y ? [0] : [0, y]) {
        for (const spread of [0, -2, -4, 1, 2]) {
          const shape = { x, y, blur, spread };
          let [dd, dm, mm] = [0, 0, 0];
          sides.forEach((side, at) =>
            side.forEach((value, out) => {
              const model = shadeAt(shape, at, out);
              [dd, dm, mm] = [dd + value * value, dm + value * model, mm + model * model];
            }),
          );
          const error = (dd - (dm * dm) / (mm || 1)) * (spread ? 2 : 1) + (spread ? 1e-4 : 0);
          if (error < best.error && dm / mm <= 1.02 && dm / mm >= faintest)
            best = {
              error,
              css: `${x && `${x}px`} ${y && `${y}px`} ${blur && `${blur}px`}${spread ? ` ${spread}px` : ''} rgba(0, 0, 0, ${Number(Math.min(1, dm / mm).toFixed(2))})`,
            };
        }
      }
    }
  }
  return best.css;
}

export const boxShadow: FixKind = {
  async *propose({ look, finding, lab }) {
    const node = look.nodes.get(finding.node);
    if (finding.type !== 'shadow' || !node) return;
    // A shadow is measured outwards from the sides.
    if (look.limits.level === 'lossy' && sidesFound(look, node.id) < 2) return;
    const from = node.shadow ?? 'none';
    const wrong = new Set(look.findings.filter((one) => one.type === 'shadow').map((one) => one.node));
    const peers: Wish['peers'] = [...look.boxes.keys()].map((id) => [id, 'box-shadow', wrong.has(id) ? 1 : -0.1]);
    const used = [...look.nodes.values()].flatMap((other) => (other.shadow && !wrong.has(other.id) ? other.shadow : []));
    for (const to of new Set([fitShadow(profiles(look, node), FAINTEST[look.limits.level]), ...[...new Set(used)].slice(0, 2)])) {
      if (to !== from)
        yield restyle(lab, {
          kind: 'shape',
          node: node.id,
          property: 'box-shadow',
          label: 'box-shadow',
          from,
          to,
          slack: SLACK,
          peers,
          // A variable may hold the whole shadow, or only its colour.
          isCurrent: (value) => /\d(px|r?em)\b.* /.test(value),
        });
    }
  },
};
