/** A box shadow's lengths, in px. */
export interface ShadowShape {
  x: number;
  y: number;
  blur: number;
  spread: number;
}

/** How far from its box a shadow is read. */
export const SHADOW_REACH_PX = 48;

/**
 * How much of a shadow falls on the pixel `out` px beyond a side, counted clockwise from the top. That is the normal
 * distribution's tail, here by its logistic approximation: CSS blurs with σ of half the radius.
 */
export function shadeAt({ x, y, blur, spread }: ShadowShape, side: number, out: number): number {
  const distance = out + 0.5 - spread - [-y, x, y, -x][side];
  return blur ? 1 / (1 + Math.exp((1.702 * distance) / (blur / 2))) : Number(distance < 0);
}
