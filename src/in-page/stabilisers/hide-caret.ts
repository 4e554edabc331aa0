import { adoptCss } from '../dom.js';
import type { Stabiliser } from './stabiliser.js';

export const hideCaret: Stabiliser = {
  apply: ({ roots }) => [
    adoptCss(
      roots.filter((root) => root.activeElement?.matches(':read-write')),
      ':focus, :focus * { caret-color: transparent !important }',
    ),
  ],
};
