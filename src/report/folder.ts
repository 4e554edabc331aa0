import fs from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { DesignMatchError } from '../model/errors.js';
import { contentId } from './id.js';
import { GENERATOR } from './schema.js';

/** How each of our files starts. A file of the same name that starts otherwise is the user's. */
export const FIRST_BYTES = {
  'fixes.patch': `# Tested fixes from ${GENERATOR}. Apply them with: git apply <this file>\n`,
  'summary.md': `<!-- ${GENERATOR} -->\n`,
  'index.html': `<!doctype html><!-- ${GENERATOR} -->\n`,
  'report.json': `{\n  "generator": "${GENERATOR}",\n`,
};
export type ReportFile = keyof typeof FIRST_BYTES;

const IMAGES = 'images';
const OUR_IMAGE = /^design-match-[0-9a-f]{20}\.(png|jpg)(\.\d+)?$/;

/** The report's place on disk. It may be shared with the user's files, which it neither replaces nor removes. */
export class ReportFolder {
  private readonly images = new Map<string, Promise<unknown>>();

  private constructor(private readonly root: string) {}

  static async claim(root: string): Promise<ReportFolder> {
    await fs.mkdir(root, { recursive: true });
    for (const name of Object.keys(FIRST_BYTES) as ReportFile[]) {
      if (await isOursOrAbsent(root, name)) continue;
      throw new DesignMatchError(
        `The design report would replace ${path.join(root, name)}, which it did not write. Move that file, or set outputFolder to another folder.`,
      );
    }
    return new ReportFolder(root);
  }

  /** Gives the image's relative path. Names follow content, so an earlier report keeps its images until `finish`. */
  async addImage(bytes: Buffer, extension: 'png' | 'jpg'): Promise<string> {
    const name = `design-match-${contentId(bytes, 20)}.${extension}`;
    if (!this.images.has(name)) this.images.set(name, this.write(path.join(IMAGES, name), bytes));
    await this.images.get(name);
    return `${IMAGES}/${name}`;
  }

  /** Replaces each file in one step, then removes the images of earlier reports. */
  async finish(files: Record<ReportFile, string>): Promise<void> {
    for (const [name, text] of Object.entries(files)) await this.write(name, text);
    for (const name of await fs.readdir(path.join(this.root, IMAGES)).catch(() => [])) {
      if (OUR_IMAGE.test(name) && !this.images.has(name)) await fs.rm(path.join(this.root, IMAGES, name), { force: true });
    }
  }

  private async write(name: string, content: string | Buffer): Promise<void> {
    const file = path.join(this.root, name);
    await fs.mkdir(path.dirname(file), { recursive: true });
    // A report can be made again, so it need not wait for the disk.
    await writeFileAtomic(file, content, { fsync: false });
  }
}

async function isOursOrAbsent(root: string, name: ReportFile): Promise<boolean> {
  const handle = await fs.open(path.join(root, name)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!handle) return true;
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(200));
    // An editor or a checkout may have changed the white space.
    const bare = (text: string): string => text.replace(/\s/g, '');
    return bytesRead === 0 || bare(buffer.toString('utf8', 0, bytesRead)).startsWith(bare(FIRST_BYTES[name]));
  } finally {
    await handle.close();
  }
}
