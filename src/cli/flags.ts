import { InvalidArgumentError, type Command } from 'commander';

export interface JsonFlag {
  json?: boolean;
}

export interface ProjectFlags {
  config?: string;
  project?: string;
  baseUrl?: string;
}

export interface LoginFlags {
  storageState?: string;
  httpCredentials?: string;
  header?: string[];
  profile?: string;
}

export interface ThresholdFlags {
  threshold?: number;
  maxDiffPixels?: number;
  maxDiffPixelRatio?: number;
  minSsim?: number;
  options?: object;
}

export function withProject(command: Command): Command {
  return command
    .option('--config <file>', 'the Playwright config (default: the one in the project)')
    .option('--project <name>', 'the Playwright project whose `use` applies')
    .option('--base-url <url>', "in place of the project's baseURL", httpUrl);
}

export function withLogin(command: Command): Command {
  return command
    .option('--storage-state <file>', "cookies and local storage, in Playwright's format")
    .option('--http-credentials <user:password>', 'HTTP authentication; the password may be env:NAME')
    .option('--header <"Name: value">', 'a request header; the value may be env:NAME; repeatable', collect)
    .option('--profile <name>', 'a profile saved by `auth login`');
}

export function withThresholds(command: Command): Command {
  return command
    .option('--threshold <0..1>', 'the colour distance at which a pixel counts as different', number)
    .option('--max-diff-pixels <count>', 'how many pixels may differ', number)
    .option('--max-diff-pixel-ratio <0..1>', 'what share of the pixels may differ', number)
    .option('--min-ssim <0..1>', 'fail below this structural similarity', number)
    .option('--options <json>', "any other of toMatchDesign's options", jsonObject);
}

/** The matcher options that the flags set. `named` are a command's own, where given. */
export function matcherOptions(flags: ThresholdFlags, named: Record<string, unknown>): object {
  const { threshold, maxDiffPixels, maxDiffPixelRatio, minSsim } = flags;
  const entries = Object.entries({ threshold, maxDiffPixels, maxDiffPixelRatio, minSsim, ...named });
  return { ...flags.options, ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function number(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number.');
}

function httpUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give a URL such as http://localhost:3000.');
}

function jsonObject(text: string): object {
  try {
    if (text.trimStart().startsWith('{')) return JSON.parse(text) as object;
  } catch {
    // The message below serves for this too.
  }
  throw new InvalidArgumentError('Give a JSON object, such as {"fullPage":false}.');
}
