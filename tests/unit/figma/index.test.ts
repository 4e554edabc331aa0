import fs from 'node:fs';
import type { RequestListener } from 'node:http';
import path from 'node:path';
import type { LocalVariable } from '@figma/rest-api-spec';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { exportFigma, isFigmaLink, resolveFigmaLink } from '../../../src/figma/index.js';
import { parseFigmaLink } from '../../../src/figma/link.js';
import { readSidecar } from '../../../src/figma/sidecar.js';
import { slug } from '../../../src/figma/store.js';
import { expect, test as base } from '../auth/with-env.js';
import { frame, link, serveFigma, TOKEN, type FakeFigma } from './figma-server.js';

const blue = { r: 0x25 / 255, g: 0x63 / 255, b: 0xeb / 255, a: 1 };
const button = frame(
  '1:3',
  'Button',
  { x: 1020, y: -470, width: 400, height: 20 },
  { fills: [{ type: 'SOLID', blendMode: 'NORMAL', color: blue }], styles: { fills: 's1' } },
);
const hidden = frame('1:4', 'Draft', { x: 1000, y: -500, width: 10, height: 10 }, { visible: false });
const frames = [
  frame('1:2', 'Home', { x: 1000, y: -500, width: 200, height: 100 }, { children: [button, hidden] }),
  frame('2:1', 'Home / Mobile', { x: 0, y: 0, width: 100, height: 1000 }),
  frame('3:1', 'Home', { x: 0, y: 0, width: 50, height: 50 }),
  hidden,
];

const test = base.extend<{ figma: FakeFigma; designsDir: string }>({
  figma: [
    async ({ serve, env }, use) => {
      const figma = await serveFigma(serve, frames);
      Object.assign(env, figma.env);
      await use(figma);
    },
    { auto: true },
  ],
  designsDir: ({ makeFolder }, use) => use(path.join(makeFolder(), 'designs')),
});

const renderCalls = ({ api }: FakeFigma) => api.requests.filter((url) => url.startsWith('/v1/images')).length;

test('reads old, new and branch links', () => {
  expect(parseFigmaLink('https://www.figma.com/file/A1/x?node-id=1%3A3')).toEqual({ fileKey: 'A1', nodeId: '1:3' });
  expect(parseFigmaLink(' figma.com/design/A1/branch/B2/x?node-id=1-3\n')).toEqual({ fileKey: 'B2', nodeId: '1:3' });
  expect(() => parseFigmaLink('https://www.figma.com/community/file/1')).toThrow('Copy link to selection');
  expect(['https://figma.com.example.test/design/A', 'https://s3-alpha.figma.com/a', 'figma.png'].filter(isFigmaLink)).toEqual(
    [],
  );
});

test('any layer name gives a plain file name', async () => {
  await fc.assert(
    fc.property(
      fc.string({ unit: 'binary', maxLength: 200 }),
      (name) => /^[^\s./\\:]+$/.test(slug(name)) && Buffer.byteLength(slug(name)) <= 200,
    ),
    { seed: 1 },
  );
});

test('exports a frame with its scale, layers and colour styles, keeping the token from the image host', async ({
  figma,
  designsDir,
}) => {
  const { frames, warnings } = await exportFigma(link('1-2'), { designsDir, scale: 2 });
  const file = path.join(designsDir, 'home.png');
  expect(frames).toEqual([{ name: 'Home', nodeId: '1:2', file, scale: 2, width: 200, height: 100 }]);
  expect(await readSidecar(file)).toEqual({
    scale: 2,
    tokens: [{ name: 'Brand/500', value: '#2563eb', kind: 'color' }],
    nodes: [
      { name: 'Home', x: 0, y: 0, width: 200, height: 100 },
      { name: 'Home/Button', x: 20, y: 30, width: 180, height: 20 },
    ],
  });
  expect(warnings).toEqual([expect.stringContaining('Enterprise')]);
  expect(figma.downloads).toEqual([undefined]);
  expect(fs.readFileSync(`${file}.figma.json`, 'utf8')).not.toContain(TOKEN);
});

test('resolves variables through aliases', async ({ figma, designsDir }) => {
  const common = { key: '', remote: false, hiddenFromPublishing: false };
  const variable = (id: string, value: LocalVariable['valuesByMode'][string], scopes: LocalVariable['scopes'] = []) => {
    const resolvedType = typeof value === 'number' ? 'FLOAT' : 'COLOR';
    const rest = { variableCollectionId: 'c', description: '', codeSyntax: {}, valuesByMode: { dark: 0, light: value } };
    return { [id]: { ...common, ...rest, id, name: id, resolvedType, scopes } satisfies LocalVariable };
  };
  figma.variables = {
    variableCollections: { c: { ...common, id: 'c', name: 'c', modes: [], defaultModeId: 'light', variableIds: [] } },
    variables: {
      ...variable('blue', { ...blue, a: 0.5 }),
      ...variable('accent', { type: 'VARIABLE_ALIAS', id: 'blue' }),
      ...variable('gap', 16),
      ...variable('bold', 700, ['FONT_WEIGHT']),
    },
  };
  const { frames, warnings } = await exportFigma(link('3-1'), { designsDir, name: 'shop/start' });
  expect(warnings).toEqual([]);
  expect(frames[0]?.file).toBe(path.join(designsDir, 'shop', 'start.png'));
  const tokens = (await readSidecar(frames[0]!.file))?.tokens?.map(({ name, value }) => `${name} ${value}`);
  expect(tokens).toEqual(['blue #2563eb80', 'accent #2563eb80', 'gap 16px', 'bold 700']);
});

test('exports a whole file in one render call, through a shrunken and a null render', async ({ figma, designsDir }) => {
  figma.renders = { '2:1': 0.77, '1:2': null };
  const { frames, failures, warnings } = await exportFigma(link(), { designsDir });
  expect(frames.map(({ file, scale }) => [path.basename(file), scale])).toEqual([
    ['home-mobile.png', 0.77],
    ['3-1-home.png', 1],
  ]);
  expect(failures).toEqual([expect.stringContaining('"Home" (1:2) was not exported. Figma rendered nothing')]);
  expect(warnings).toContainEqual(expect.stringContaining('shrank "Home / Mobile" to scale 0.77'));
  expect(renderCalls(figma)).toBe(1);
});

test("replaces its own export, but the user's file only by force", async ({ figma, designsDir }) => {
  const file = path.join(designsDir, 'home.png');
  await exportFigma(link('1-2'), { designsDir });
  expect((await exportFigma(link('1-2'), { designsDir, scale: 2 })).frames).toHaveLength(1);
  const saved = await sharp(fs.readFileSync(file)).resize(40).toBuffer();
  fs.writeFileSync(file, saved);

  expect((await exportFigma(link('1-2'), { designsDir })).failures).toEqual([expect.stringContaining('--force')]);
  expect(await resolveFigmaLink(link('1-2'), { designsDir })).toBe(file);
  expect(fs.readFileSync(file)).toEqual(saved);
  expect(renderCalls(figma)).toBe(2);
  await expect(readSidecar(file)).rejects.toThrow('is 40×20, but its sidecar describes an export of 400×200');
  await exportFigma(link('1-2'), { designsDir, force: true });
  expect((await readSidecar(file))?.scale).toBe(1);
});

test('a link is fetched once, and then needs no token', async ({ figma, designsDir, env }) => {
  const files = await Promise.all([1, 2, 3].map(() => resolveFigmaLink(link('1-2'), { designsDir })));
  delete env.FIGMA_TOKEN;
  files.push(await resolveFigmaLink(link('1-2'), { designsDir }));
  expect([...new Set(files)]).toEqual([path.join(designsDir, '.figma', 'KEY-1-2.png')]);
  expect(figma.api.requests).toHaveLength(3);
  await expect(resolveFigmaLink(link('2-1'), { designsDir })).rejects.toThrow('FIGMA_TOKEN is not set');
});

test('waits out a short Retry-After, and reports a long one', async ({ figma, designsDir }) => {
  const render = figma.routes['v1/images/KEY'] as RequestListener;
  const waits = ['0', undefined, '388800'];
  figma.routes['v1/images/KEY'] = (request, response) => {
    const wait = waits.shift();
    return wait
      ? response.writeHead(429, { 'retry-after': wait, 'x-figma-plan-tier': 'starter' }).end()
      : render(request, response);
  };
  await resolveFigmaLink(link('1-2'), { designsDir });
  await expect(resolveFigmaLink(link('2-1'), { designsDir })).rejects.toThrow('(starter plan); it lifts in 108 hours');
});

test('names bad links and answers, and follows no redirect with the token', async ({ figma, designsDir, env, serve }) => {
  await expect(resolveFigmaLink(link(), { designsDir })).rejects.toThrow('a whole file');
  await expect(resolveFigmaLink(link('0-1'), { designsDir })).rejects.toThrow('a page or a section');
  await expect(resolveFigmaLink(link('9-9'), { designsDir })).rejects.toThrow('no layer 9:9');
  await expect(exportFigma(link('0-1'), { designsDir, name: 'a' })).rejects.toThrow('3 frames');
  await expect(exportFigma(link('1-2'), { designsDir, name: '../a' })).rejects.toThrow('not a file inside');
  await expect(exportFigma(link('1-2'), { designsDir, scale: NaN })).rejects.toThrow('from 0.01 to 4');

  const elsewhere = await serve({});
  figma.routes['v1/images/KEY'] = (_, response) => response.writeHead(302, { location: elsewhere.url }).end();
  await expect(exportFigma(link('1-2'), { designsDir })).rejects.toThrow('Figma answered 302');
  expect(elsewhere.requests).toEqual([]);
  figma.routes['v1/images/KEY'] = () => {};
  await expect(exportFigma(link('1-2'), { designsDir, deadline: Date.now() + 100 })).rejects.toThrow('allow more time');
  env.FIGMA_TOKEN = 'wrong-token';
  await expect(exportFigma(link('1-2'), { designsDir })).rejects.toThrow('file_content:read');
});

test('a sidecar may be absent or saved with a BOM, but not damaged', async ({ designsDir }) => {
  const file = await resolveFigmaLink(link('1-2'), { designsDir });
  const text = fs.readFileSync(`${file}.figma.json`, 'utf8');
  expect(await readSidecar(path.join(designsDir, 'other.png'))).toBeUndefined();
  fs.writeFileSync(`${file}.figma.json`, `\ufeff${text.replaceAll('\n', '\r\n')}`);
  expect((await readSidecar(file))?.nodes).toHaveLength(2);
  fs.writeFileSync(`${file}.figma.json`, text.replace('"version": 1', '"version": 2'));
  await expect(readSidecar(file)).rejects.toThrow('This release reads version 1');
});
