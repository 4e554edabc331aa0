import type { GetFileNodesResponse, GetFileResponse, Node, Style } from '@figma/rest-api-spec';
import { DesignMatchError } from '../model/errors.js';
import { area, intersect, shift, type Rect } from '../model/geometry.js';
import { callApi, type Connection } from './api.js';
import type { FigmaLink } from './link.js';
import type { Sidecar } from './sidecar.js';

export interface Frame {
  node: Node;
  /** On Figma's canvas. */
  box: Rect;
  fileKey: string;
  fileVersion: string;
  styles: Record<string, Style>;
}

const HOLDS_FRAMES = new Set<Node['type']>(['DOCUMENT', 'CANVAS', 'SECTION']);
const IS_FRAME = new Set<Node['type']>(['FRAME', 'COMPONENT', 'INSTANCE']);

/** The linked layer, or the frames of the linked section, page or file, in one call. */
export async function fetchFrames(link: FigmaLink, connection: Connection): Promise<Frame[]> {
  const { document, styles, version } = await fetchTree(link, connection);
  const frames = (HOLDS_FRAMES.has(document.type) ? framesIn(document) : [document]).flatMap((node) => {
    const box = boxOf(node);
    return box ? [{ node, box, fileKey: link.fileKey, fileVersion: version, styles }] : [];
  });
  if (!frames.length) throw new DesignMatchError(`"${document.name}" in Figma holds no visible frame. Link to a frame.`);
  return frames;
}

async function fetchTree(
  { fileKey, nodeId }: FigmaLink,
  connection: Connection,
): Promise<{ document: Node; styles: Frame['styles']; version: string }> {
  if (!nodeId) return callApi<GetFileResponse>(`/v1/files/${fileKey}`, {}, connection);
  const { nodes, version } = await callApi<GetFileNodesResponse>(`/v1/files/${fileKey}/nodes`, { ids: nodeId }, connection);
  // Figma answers 200 with null for a layer that does not exist.
  const found = nodes[nodeId];
  if (!found) throw new DesignMatchError(`The Figma file has no layer ${nodeId}. It may have been deleted; copy the link again.`);
  return { ...found, version };
}

function framesIn(node: Node): Node[] {
  if (HOLDS_FRAMES.has(node.type)) return visibleChildren(node).flatMap(framesIn);
  return IS_FRAME.has(node.type) ? [node] : [];
}

export function visibleChildren(node: Node): Node[] {
  return 'children' in node ? node.children.filter((child) => child.visible !== false) : [];
}

function boxOf(node: Node): Rect | undefined {
  const box = 'absoluteBoundingBox' in node ? node.absoluteBoundingBox : null;
  return box && area(box) > 0 ? box : undefined;
}

/** The layers that show in the frame, parents first, each named by its path and cut to what its parents let show. */
export function layersOf({ node: root, box: frameBox }: Frame): Sidecar['nodes'] {
  const layers: Sidecar['nodes'] = [];
  const round = (px: number): number => Math.round(px * 100) / 100;
  const visit = (node: Node, name: string, clip: Rect): void => {
    const box = boxOf(node);
    const shown = box && intersect(box, clip);
    if (shown && area(shown) > 0) {
      const { x, y, width, height } = shift(shown, { x: -frameBox.x, y: -frameBox.y });
      layers.push({ name, x: round(x), y: round(y), width: round(width), height: round(height) });
    }
    const inner = shown && 'clipsContent' in node && node.clipsContent ? shown : clip;
    for (const child of visibleChildren(node)) visit(child, `${name}/${child.name}`, inner);
  };
  visit(root, root.name, frameBox);
  return layers;
}
