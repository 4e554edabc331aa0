import { restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

/**
 * An icon that is a pseudo-element's glyph has no box to measure, so its few likely faults are tried outright: another weight,
 * which an icon font draws as another icon, or another alignment in its host.
 */
export const iconGlyph: FixKind = {
  async *propose({ look, finding, lab }) {
    const strayed = finding.type === 'step' && finding.axis === 'x' && Math.abs(finding.step) > 3;
    const suspects = strayed ? [finding.node, finding.before?.node ?? -1] : finding.type === 'image' ? [finding.node] : [];
    const node = suspects.map((id) => look.nodes.get(id)).find((one) => one?.ink && one.name.includes('::') && !one.label);
    if (!node) return;
    const [family, weight, align] = await lab.styles(['font-family', 'font-weight', 'text-align'].map((name) => [node.id, name]));
    const weights = (await lab.webFonts())[family.split(',')[0].replaceAll('"', '')] ?? [];
    const alike = look.findings.filter((one) => one.type === 'image').map((one) => one.node);
    const wishes = [
      { property: 'font-weight', from: weight, values: strayed ? [] : weights.map(String) },
      { property: 'text-align', from: align, values: ['center', 'left', 'right'] },
    ];
    for (const { property, from, values } of wishes)
      for (const to of values.filter((value) => value !== from.replace('start', 'left')).slice(0, 2))
        yield restyle(lab, {
          kind: 'typography',
          node: node.id,
          property,
          label: property,
          from,
          to,
          slack: 0,
          peers: alike.map((id) => [id, property, 1]),
          guessed: true,
          accepts: (knob) => property === 'font-weight' || [node.id, node.content && node.parent].includes(knob.node),
        });
  },
};
