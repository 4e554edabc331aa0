import type { Knob } from '../../model/live.js';
import { RADII } from '../../model/snapshot.js';
import { px, restyle, type Wish } from '../restyle.js';
import type { FixKind } from '../types.js';

export const cornerRadius: FixKind = {
  async *propose({ look, finding, lab }) {
    const node = look.nodes.get(finding.node);
    if (finding.type !== 'corner' || !node) return;
    const property = RADII[finding.corners[0]];
    const wrong = new Set(look.findings.filter((one) => one.type === 'corner').map((one) => one.node));
    const inDoubt = (id: number): boolean => look.findings.some((one) => one.node === id);
    const peers: Wish['peers'] = [...look.boxes].map(([id, sides]) => [
      id,
      property,
      wrong.has(id) ? 1 : sides.length && look.limits.level === 'exact' && !inDoubt(id) ? -0.3 : 0,
    ]);
    const [computed] = await lab.styles([[node.id, property]]);
    const from = /^[\d.]+px$/.test(computed) ? computed : px(node.radii?.[finding.corners[0]] ?? 0);
    // A radius of half the box or more all looks the same, and authors write it as a very large one.
    const pill = finding.radius >= Math.floor(Math.min(node.rect.width, node.rect.height) / 2) - 1;
    // A lossy design does not show the harm of giving corners that differ one radius.
    const alike = RADII.filter((_, corner) => node.radii?.[corner] === node.radii?.[finding.corners[0]]);
    const isUneven = look.limits.level === 'lossy' && alike.length < 4;
    // A lone corner counts only from the same renderer. Elsewhere, mending one of two would only hide the other.
    const fewest = look.limits.level === 'exact' ? 1 : 2;
    const accepts = ({ properties: { length } }: Knob): boolean => length >= fewest && (!isUneven || length === alike.length);
    const wish = {
      kind: 'shape',
      node: node.id,
      property,
      label: 'corner radius',
      from,
      peers,
      isCurrent: () => true,
      accepts,
    } as const;
    const slack = (look.limits.level === 'exact' ? 0.7 : 1) + finding.radius * 0.05;
    if (pill)
      yield restyle(lab, {
        ...wish,
        to: px(
          Math.max(node.rect.width, node.rect.height) > Math.min(node.rect.width, node.rect.height) + 1
            ? 9999
            : node.rect.width / 2,
        ),
        slack: 0.5,
      });
    yield restyle(lab, { ...wish, to: px(finding.radius), slack });
    // A shadow under a box makes its lower corners seem tighter, where compression has blurred them.
    const mayBeShaded = look.limits.level === 'lossy' && finding.radius >= 1 && parseFloat(from) > 0;
    if (finding.corners.length < 4 && !mayBeShaded && !isUneven)
      yield restyle(lab, {
        ...wish,
        to: px(finding.radius),
        slack,
        accepts: (knob) => accepts(knob) && knob.properties.length <= finding.corners.length,
      });
  },
};
