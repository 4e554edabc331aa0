import type { Page } from '@playwright/test';
import { DesignMatchError } from '../model/errors.js';
import type { Size } from '../model/geometry.js';
import type { Session, Tab } from '../session/session.js';

const KEPT_MESSAGES = 500;
const KEPT_MESSAGE_CHARS = 1000;

/** The page that `browse` keeps between calls. */
export class BrowsedPage {
  /** The console and the uncaught exceptions since the last `navigate` step. */
  messages: { type: string; text: string }[] = [];
  private tab: Tab | undefined;
  private profile: string | undefined;
  private viewport: Size | undefined;

  constructor(private readonly session: Session) {}

  get isOpen(): boolean {
    return !!this.tab && !this.tab.page.isClosed();
  }

  get page(): Page {
    if (this.tab && this.isOpen) return this.tab.page;
    throw new DesignMatchError('No page is open. Give a URL, or start with a navigate step in browse.');
  }

  /** Gives the HTTP status. Another profile than the last one starts a new context. */
  async navigate(url: string, profile: string | undefined): Promise<number | undefined> {
    if (!this.tab || !this.isOpen || (profile && profile !== this.profile)) {
      await this.close();
      this.tab = await this.session.newTab(url, this.viewport && { viewport: this.viewport }, profile ?? this.profile);
      this.profile = profile ?? this.profile;
      this.tab.page
        .on('console', (message) => this.record(message.type(), message.text()))
        .on('pageerror', (error) => this.record('error', `Uncaught ${error}`))
        .on('crash', () => void this.close());
    }
    this.messages = [];
    return (await this.tab.goto(url))?.status();
  }

  async resize(viewport: Size): Promise<void> {
    this.viewport = viewport;
    if (this.isOpen) await this.page.setViewportSize(viewport);
  }

  /** Closes the page if the work is cancelled, since nothing else ends a call to a page whose script never returns. */
  async cancellable<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const cancel = (): void => void this.close();
    signal.addEventListener('abort', cancel);
    try {
      return await work();
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  async close(): Promise<void> {
    const { tab } = this;
    this.tab = undefined;
    await Promise.allSettled([tab?.close()]);
  }

  private record(type: string, text: string): void {
    if (this.messages.push({ type, text: text.slice(0, KEPT_MESSAGE_CHARS) }) > KEPT_MESSAGES) this.messages.shift();
  }
}
