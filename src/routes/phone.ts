import type { BrowserContextOptions } from '@playwright/test';

/** The context for a design whose name ends in `-mobile`. The check then takes its width from the design. */
export const phoneContext = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 1,
  isMobile: true,
  hasTouch: true,
  userAgent: 'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36',
} satisfies BrowserContextOptions;
