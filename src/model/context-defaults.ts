/** What a page's pixels may depend on, pinned so that two machines draw the same. */
export const CONTEXT_DEFAULTS = { locale: 'en-US', timezoneId: 'UTC', colorScheme: 'light', reducedMotion: 'reduce' } as const;
