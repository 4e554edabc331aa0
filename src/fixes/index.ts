import { bar } from './kinds/bar.js';
import { boxShadow } from './kinds/box-shadow.js';
import { colour } from './kinds/colour.js';
import { cornerRadius } from './kinds/corner-radius.js';
import { font } from './kinds/font.js';
import { gradient } from './kinds/gradient.js';
import { iconGlyph } from './kinds/icon-glyph.js';
import { iconSize } from './kinds/icon-size.js';
import { layout } from './kinds/layout.js';
import { opacity } from './kinds/opacity.js';
import { proportions } from './kinds/proportions.js';
import { strayCorner } from './kinds/stray-corner.js';
import { textDecoration } from './kinds/text-decoration.js';
import { veil } from './kinds/veil.js';
import type { FixKind } from './types.js';

/** In the order in which they are asked about a finding. */
export const fixKinds: FixKind[] = [
  textDecoration,
  font,
  proportions,
  iconSize,
  iconGlyph,
  bar,
  layout,
  gradient,
  veil,
  opacity,
  colour,
  cornerRadius,
  strayCorner,
  boxShadow,
];
