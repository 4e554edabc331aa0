import type { Page } from '@playwright/test';

interface Closable {
  page: Page;
  close(): Promise<void>;
}

/** A blank tab that is made ahead of the call that needs it. It is handed out once, so no call sees another's cookies or storage. */
export class SpareTab<Tab extends Closable> {
  private last: { key: string; make: () => Promise<Tab> } | undefined;
  private spare: Promise<Tab | undefined> | undefined;

  /** The spare if it was made for the same `key`, which stands for all that `make` puts into a tab; else a new tab. */
  async take(key: string, make: () => Promise<Tab>): Promise<Tab> {
    const { spare } = this;
    const fits = this.last?.key === key;
    this.last = { key, make };
    this.spare = undefined;
    if (!fits) spare?.then((tab) => tab?.close()).catch(() => {});
    const tab = fits ? await spare : undefined;
    return tab && !tab.page.isClosed() ? tab : make();
  }

  /** Makes a tab like the last one taken. If that fails, the next `take` tries again and gives the reason. */
  async refill(): Promise<void> {
    await (this.spare ??= this.last?.make().catch(() => undefined));
  }
}
