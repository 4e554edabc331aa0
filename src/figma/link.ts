import { DesignMatchError } from '../model/errors.js';
import { redactUrls } from '../model/redact.js';

export interface FigmaLink {
  /** A branch's key where the link leads to a branch. */
  fileKey: string;
  /** As the API spells it: `1:3`. */
  nodeId?: string;
}

/** Whether the text leads to Figma's editor. A rendered image's URL does not: that is an ordinary download. */
export function isFigmaLink(text: string): boolean {
  return /^\s*(https?:\/\/)?((www|embed)\.)?figma\.com\//i.test(text);
}

export function parseFigmaLink(text: string): FigmaLink {
  const url = isFigmaLink(text) ? new URL(text.trim().replace(/^(https?:\/\/)?/i, 'https://')) : undefined;
  const [, key, branch] =
    /^\/(?:design|file|proto)\/([a-z\d]+)(?:\/branch\/([a-z\d]+)(?=\/|$))?/i.exec(url?.pathname ?? '') ?? [];
  const nodeId = url?.searchParams.get('node-id')?.replaceAll('-', ':') ?? undefined;
  if (!key || (nodeId !== undefined && !/^I?\d+:\d+(;\d+:\d+)*$/.test(nodeId))) {
    throw new DesignMatchError(
      `"${redactUrls(text)}" is not a link to a Figma design. In Figma, select a frame and choose "Copy link to selection".`,
    );
  }
  return { fileKey: branch ?? key, nodeId };
}
