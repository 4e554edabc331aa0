import path from 'node:path';
import { fileURLToPath } from 'node:url';
import vm from 'node:vm';
import type { Page, PlaywrightTestArgs, PlaywrightTestOptions, TestType } from '@playwright/test';
import type { DesignOptions } from '../src/model/options.js';
import { configIn } from '../src/routes/config-file.js';
import { listDesigns, phoneContext, routeUrl, type DesignRoute, type RouteOptions } from '../src/routes/index.js';
import { refuseUnknown } from '../src/routes/settings.js';
import { expect, test as ownTest } from './fixtures.js';

export interface DesignFolderOptions extends RouteOptions {
  /** Relative to the Playwright config's folder. Defaults to `designs`. */
  designsDir?: string;
  /** The suite's own `test`, for its fixtures. */
  test?: Pick<TestType<PlaywrightTestArgs & PlaywrightTestOptions, object>, 'skip' | 'describe'>;
  /** Runs once the page is open, and may give matcher options for it. */
  prepare?: (page: Page, design: DesignRoute) => Promise<DesignOptions | void> | DesignOptions | void;
}

/** Declares a test for each image in the designs folder, which opens the image's route and compares the two. */
export function testDesigns(options: DesignFolderOptions = {}): void {
  refuseUnknown(options, ['template', 'routes', 'designsDir', 'test', 'prepare']);
  const { designsDir = 'designs', test: given = ownTest, prepare, ...routeOptions } = options;
  const test = given as typeof ownTest;
  const caller = callerOf(testDesigns);
  const call = callingFrom(caller);
  const specFile = (caller.getFileName() ?? '').replace(/^file:.*/, (url) => fileURLToPath(url));
  const folder = path.resolve(configFolderAbove(specFile) ?? '.', designsDir);

  for (const design of listDesigns(folder, routeOptions)) {
    const declare = (): void => {
      if (design.phone) test.use(phoneContext);
      const title = path.relative(folder, design.file).replaceAll(path.sep, '/');
      call(test, title, async ({ page, baseURL }: PlaywrightTestArgs & PlaywrightTestOptions) => {
        await page.goto(routeUrl(design.route, baseURL));
        await expect(page).toMatchDesign(design.file, (await prepare?.(page, design)) ?? {});
      });
    };
    call(test.describe, declare);
  }
}

/** Playwright does not show its config while it collects tests. */
function configFolderAbove(file: string): string | undefined {
  const folder = path.dirname(file);
  if (configIn(folder)) return folder;
  return folder === file ? undefined : configFolderAbove(folder);
}

function callerOf(callee: typeof testDesigns): NodeJS.CallSite {
  // oxlint-disable-next-line typescript/unbound-method -- it is only put back
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, sites) => sites;
  try {
    const holder = { stack: [] as NodeJS.CallSite[] };
    Error.captureStackTrace(holder, callee);
    return holder.stack[0];
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
  }
}

/** Playwright files a test under whoever called `test()`. That should be the user's line, not one in node_modules. */
function callingFrom(site: NodeJS.CallSite): (declare: unknown, ...args: unknown[]) => void {
  const indent = ' '.repeat((site.getColumnNumber() ?? 1) - 1);
  return vm.runInThisContext(`(declare, ...args) =>\n${indent}declare(...args)`, {
    filename: site.getFileName() ?? undefined,
    lineOffset: (site.getLineNumber() ?? 1) - 2,
  }) as ReturnType<typeof callingFrom>;
}
