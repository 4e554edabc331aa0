import type { Locator, Page } from '@playwright/test';
import type { DesignInput, DesignOptions } from '../model/options.js';
import type { CheckContext, Outcome } from '../model/outcome.js';
import type { CheckResult } from '../model/report.js';

/** Compares a page, an element or an image with a design: one outcome per viewport. Problems come back as `error` results. */
export declare function checkDesign(
  received: Page | Locator | Buffer,
  design: DesignInput | undefined,
  options: DesignOptions,
  context: CheckContext,
): Promise<Outcome[]>;

/** The settled page or element as a PNG with one pixel per CSS px, to be stored as a later check's design. */
export declare function captureReference(target: Page | Locator, options: DesignOptions, context: CheckContext): Promise<Buffer>;

/** A result in words, as the matcher's failure message gives it. */
export declare function describeResult(result: CheckResult): string;
