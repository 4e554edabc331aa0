import { snap } from '../../model/geometry.js';
import { hex, parseColour } from '../../pixels/colour.js';
import { dot, levels, median, medianRgb, minus, plus, rgbAt, type Rgb } from '../../pixels/raster.js';
import { restyle } from '../restyle.js';
import type { FixKind } from '../types.js';

const SAMPLES = 600;

/** A pixel of a gradient is a mix of two stops, so it differs from the design by that share of a wrong stop's error. */
export const gradient: FixKind = {
  async *propose({ look, finding, lab }) {
    const node = look.nodes.get(finding.node);
    const stops = (node?.gradient?.match(/\b(?:rgba?|oklch|oklab|color)\([^)]*\)/g) ?? []).flatMap(
      (css) => parseColour(css) ?? [],
    );
    // Transparent text shows the gradient that is clipped to it.
    const part = parseColour(node?.ink)?.alpha === 0 ? 'ink' : 'fill';
    if (!node || stops.length < 2 || (finding.type !== 'image' && (finding.type !== 'colour' || finding.part !== part))) return;
    const box = snap(node.visible);
    const pixels = Array.from({ length: SAMPLES }, (_, k) => {
      const [x, y] = [Math.floor(box.x + box.width * ((k * 0.618034) % 1)), Math.floor(box.y + (box.height * k) / SAMPLES)];
      const page = rgbAt(look.pair.page, x, y);
      return { page, delta: minus(rgbAt(look.pair.design, x + finding.offset.x, y + finding.offset.y), page) };
    });
    const veil = stops.every(({ rgb, alpha }) => alpha < 1 && rgb.join() === stops[0].rgb.join() && alpha === stops[0].alpha);
    const errors = stops.map((stop, at) => {
      // An even veil over a photo lets that share of its error through, wherever one looks.
      if (veil) return { stop, error: medianRgb(pixels.map(({ delta }) => delta)).map((level) => level / stop.alpha) as Rgb };
      const other = stops[at + 1] ?? stops[at - 1];
      const span = minus(stop.rgb, other.rgb);
      const mixes = pixels
        .map(({ page, delta }) => ({ delta, page, share: dot(minus(page, other.rgb), span) / (dot(span, span) || 1) }))
        .filter(({ page, share }) => levels(minus(page, plus(other.rgb, span, share))) <= 3);
      const near = mixes.filter(({ share }) => share > 0.55);
      const error = [0, 1, 2].map((c) => median(near.map(({ delta, share }) => delta[c] / share))) as Rgb;
      // Another angle, or other places for the stops, would not leave an error in proportion to the share.
      const fitting = mixes.filter(
        ({ delta, share }) => levels(plus(delta, error, -share)) <= look.limits.pixels.levels + 2 + levels(error) / 8,
      );
      return { stop, error: fitting.length >= mixes.length * 0.6 ? error : ([0, 0, 0] as Rgb) };
    });
    const { stop, error } = errors.reduce((a, b) => (levels(b.error) > levels(a.error) ? b : a));
    if (levels(error) <= look.limits.pixels.levels || (stop.alpha < 1 && !veil)) return;
    yield restyle(lab, {
      kind: 'colour',
      node: node.id,
      property: 'background-image',
      label: 'the gradient colour',
      from: hex(stop.rgb, stop.alpha),
      to: hex(plus(stop.rgb, error), stop.alpha),
      slack: look.limits.pixels.levels / stop.alpha,
      peers: [],
      isCurrent: (value) => parseColour(value)?.rgb.join() === stop.rgb.join(),
      accepts: (knob) => !knob.missing,
    });
  },
};
