import fs from 'node:fs';
import path from 'node:path';
import { DesignMatchError } from '../model/errors.js';
import { configIn } from '../routes/config-file.js';

function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** A project's folders, and the rule for which files a caller may name. */
export class Workspace {
  readonly root: string;
  /** Whether the caller is an agent, whose paths must stay inside the root and whose URLs get no credentials unasked. */
  readonly confined: boolean;
  private readonly givenConfig: string | undefined;

  constructor({ root = '.', config, confined }: { root?: string; config?: string; confined: boolean }) {
    if (!fs.statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
      throw new DesignMatchError(`The project root "${root}" is not a folder. Pass the folder that holds the project.`);
    }
    this.root = fs.realpathSync.native(root);
    this.confined = confined;
    this.givenConfig = config && path.resolve(this.root, config);
    if (this.givenConfig && !fs.statSync(this.givenConfig, { throwIfNoEntry: false })?.isFile()) {
      throw new DesignMatchError(`There is no Playwright config at "${config}". Check the path given to --config.`);
    }
  }

  get configFile(): string | undefined {
    return this.givenConfig ?? configIn(this.root);
  }

  get configDir(): string {
    return this.givenConfig ? path.dirname(this.givenConfig) : this.root;
  }

  get designsDir(): string {
    return this.path('designs', this.configDir);
  }

  get reportDir(): string {
    return this.path(process.env.DESIGN_MATCH_REPORT_DIR || 'design-report', this.configDir);
  }

  requireConfig(): string {
    if (this.configFile) return this.configFile;
    throw new DesignMatchError(`There is no Playwright config in ${this.root}. Run \`design-match init\`, or pass --config.`);
  }

  /** The absolute path of a file that a caller named, which need not exist yet. */
  path(name: string, from: string = this.root): string {
    const file = path.resolve(from, name);
    if (!this.confined || (!file.includes('\0') && isInside(this.root, followLinks(file)))) return file;
    throw new DesignMatchError(`"${name}" leads outside the project root, ${this.root}. Use a file inside it.`);
  }

  /** A design as the engine takes it. A file is looked for in designs/, as in a spec, and then from the root. */
  design(name: string): string {
    if (/^https?:\/\//i.test(name)) return name;
    if (/^\w+:\/\//.test(name)) throw new DesignMatchError(`The design "${name}" is neither a path nor an http(s) URL.`);
    const places = [path.join(this.configDir, 'designs'), this.root];
    const from = places.find((folder) => fs.existsSync(path.resolve(folder, name)));
    return this.path(name, from ?? (/^(\.\/)?designs\//.test(name) ? this.root : places[0]));
  }

  /** From the root, with forward slashes. */
  relative(file: string): string {
    return path.relative(this.root, file).split(path.sep).join('/');
  }
}

/** Where a path really leads, also where its end is missing or is a link to nothing. */
function followLinks(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT' || path.dirname(file) === file) {
      throw new DesignMatchError(`The path ${file} cannot be followed (${code}). Check its folders and links.`);
    }
    const folder = followLinks(path.dirname(file));
    const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? followLinks(path.resolve(folder, fs.readlinkSync(file))) : path.join(folder, path.basename(file));
  }
}
