import type { RequestListener } from 'node:http';
import type {
  CanvasNode,
  DocumentNode,
  FrameNode,
  GetFileNodesResponse,
  GetFileResponse,
  GetImagesResponse,
  GetLocalVariablesResponse,
  Rectangle,
  SubcanvasNode,
} from '@figma/rest-api-spec';
import sharp from 'sharp';
import type { Routes, Server } from '../../support/server.js';

export const TOKEN = 'figma-test-token';
export const link = (nodeId?: string) => `https://www.figma.com/design/KEY/Shop${nodeId ? `?node-id=${nodeId}&t=x` : ''}`;

export function frame(id: string, name: string, box: Rectangle, more: Partial<FrameNode> = {}): FrameNode {
  const bounds = { absoluteBoundingBox: box, absoluteRenderBounds: box };
  const looks = { blendMode: 'NORMAL', fills: [], effects: [], clipsContent: true } satisfies Partial<FrameNode>;
  return { type: 'FRAME', id, name, scrollBehavior: 'SCROLLS', children: [], ...bounds, ...looks, ...more };
}

export interface FakeFigma {
  /** Variables that point the product at this server. */
  env: { FIGMA_API_URL: string; FIGMA_TOKEN: string };
  api: Server;
  /** The API's handlers, for a test to replace. */
  routes: Routes;
  /** The token that each download brought along. */
  downloads: unknown[];
  /** By node id: null for a failed render, or the factor by which it is shrunk. */
  renders: Record<string, number | null>;
  variables?: GetLocalVariablesResponse['meta'];
}

/** Figma's API for the file KEY, whose one page holds `children`, and a separate host for its white renders. */
export async function serveFigma(serve: (routes: Routes) => Promise<Server>, children: SubcanvasNode[]): Promise<FakeFigma> {
  const page: CanvasNode = {
    type: 'CANVAS',
    id: '0:1',
    name: 'Page 1',
    scrollBehavior: 'SCROLLS',
    children,
    backgroundColor: { r: 1, g: 1, b: 1, a: 1 },
    prototypeStartNodeID: null,
    flowStartingPoints: [],
    prototypeDevice: { type: 'NONE', rotation: 'NONE' },
  };
  const document: DocumentNode = { type: 'DOCUMENT', id: '0:0', name: 'Document', scrollBehavior: 'SCROLLS', children: [page] };
  const file = { name: 'Shop', role: 'viewer', lastModified: '', editorType: 'figma', thumbnailUrl: '', version: '7' } as const;
  const styles: GetFileResponse['styles'] = {
    s1: { key: 'k', name: 'Brand/500', description: '', remote: false, styleType: 'FILL' },
  };
  const parts = { components: {}, componentSets: {}, schemaVersion: 0, styles };
  const find = (id: string) => [page, ...children].find((node) => node.id === id);

  const host = await serve({
    render: async (request, response) => {
      figma.downloads.push(request.headers['x-figma-token']);
      const query = new URL(request.url!, host.url).searchParams;
      const { width, height } = (find(query.get('id')!) as FrameNode).absoluteBoundingBox!;
      const scale = Number(query.get('scale')) * (figma.renders[query.get('id')!] ?? 1);
      const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
      response.end(
        await sharp({ create: { ...size, channels: 3, background: 'white' } })
          .png()
          .toBuffer(),
      );
    },
  });

  const json =
    <T>(answer: (query: URLSearchParams) => T | undefined): RequestListener =>
    (request, response) => {
      const body = request.headers['x-figma-token'] === TOKEN && answer(new URL(request.url!, host.url).searchParams);
      response.writeHead(body ? 200 : 403).end(JSON.stringify(body || { status: 403, err: 'Forbidden' }));
    };
  const routes: Routes = {
    'v1/files/KEY': json<GetFileResponse>(() => ({ ...file, ...parts, document })),
    'v1/files/KEY/nodes': json<GetFileNodesResponse>((query) => {
      const found = find(query.get('ids')!);
      // The types leave out the null that the documentation describes.
      return { ...file, nodes: { [query.get('ids')!]: found ? { document: found, ...parts } : (null as never) } };
    }),
    'v1/images/KEY': json<GetImagesResponse>((query) => {
      const urlOf = (id: string) =>
        figma.renders[id] === null ? null : `${host.url}/render?id=${id}&scale=${query.get('scale')}`;
      return {
        err: null,
        images: Object.fromEntries(
          query
            .get('ids')!
            .split(',')
            .map((id) => [id, urlOf(id)]),
        ),
      };
    }),
    'v1/files/KEY/variables/local': json<GetLocalVariablesResponse>(
      () => figma.variables && { status: 200, error: false, meta: figma.variables },
    ),
  };
  const api = await serve(routes);
  const figma: FakeFigma = { env: { FIGMA_API_URL: api.url, FIGMA_TOKEN: TOKEN }, api, routes, downloads: [], renders: {} };
  return figma;
}
