import fs from 'node:fs';
import path from 'node:path';
import { run, type RunOptions, type Running } from './process.js';

export type Files = Record<string, string | Buffer>;
type Options = Partial<RunOptions>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
}

/** The text of a playwright.config.ts with our reporter and the test browser. `config` must be plain JSON. */
export function configFile({ use, ...config }: { use?: object } & Record<string, unknown> = {}): string {
  const whole = {
    workers: 1,
    reporter: [['line'], ['playwright-design-match/reporter']],
    ...config,
    use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH }, ...use },
  };
  return `export default ${JSON.stringify(whole, null, 2)};\n`;
}

/** A user's project, outside the checkout, with the packed package installed. */
export class Project {
  constructor(readonly dir: string) {}

  /** The script behind the `design-match` command, for clients that start it themselves. */
  get bin(): string {
    return this.path('node_modules/.bin/design-match');
  }

  path(name: string): string {
    return path.join(this.dir, name);
  }

  write(files: Files): void {
    writeFiles(this.dir, files);
  }

  read(name: string): string {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  json(name: string) {
    return JSON.parse(this.read(name));
  }

  exists(name: string): boolean {
    return fs.existsSync(this.path(name));
  }

  run(command: string, args: string[], options: Options = {}): Running {
    return run(command, args, { ...options, cwd: this.path(options.cwd ?? '.') });
  }

  /** `playwright <args>`, such as `['test', '--shard=1/2']`. */
  playwright(args: string[] = ['test'], options?: Options): Running {
    return this.run(process.execPath, [this.path('node_modules/@playwright/test/cli.js'), ...args], options);
  }

  /** `design-match <args>`. */
  cli(args: string[], options?: Options): Running {
    return this.run(process.execPath, [this.bin, ...args], options);
  }
}
