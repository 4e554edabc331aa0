import path from 'node:path';
import * as fc from 'fast-check';
import { listDesigns, routeUrl } from '../../../src/routes/index.js';
import { expect, test } from '../../support/index.js';

const images = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));
const table = (...args: Parameters<typeof listDesigns>) =>
  listDesigns(...args).map(({ name, route, phone }) => `${name} ${route}${phone ? ' phone' : ''}`);

test('turns each image into a route', ({ makeFolder }) => {
  const designs = images('home.png', 'home-mobile@2x.PNG', 'blog/index.jpg', 'blog/post-desktop.webp', 'q#a é.png');
  const folder = makeFolder({ ...designs, ...images('.figma/key-1-2.png', '._home.png', 'home.png.figma.json', 'notes.txt') });
  expect(table(folder)).toEqual([
    'blog/index /blog/',
    'blog/post-desktop /blog/post',
    'home-mobile / phone',
    'home /',
    'q#a é /q%23a%20%C3%A9',
  ]);
  expect(listDesigns(folder)[0]?.file).toBe(path.join(folder, 'blog', 'index.jpg'));
});

test('reads routes.json as Windows saves it, and lets options win', ({ makeFolder }) => {
  const settings =
    '\ufeff{\r\n// routes\r\n"template": "/nl/{name}/", "routes": { "home": "/", "parts": null, "faq": "/help", },\r\n}';
  const designs = images('home-mobile.png', 'about.png', 'faq.png', 'parts/logo.svg', 'constructor.png');
  expect(table(makeFolder({ ...designs, 'routes.json': settings }), { routes: { faq: null } })).toEqual([
    'about /nl/about/',
    'constructor /nl/constructor/',
    'home-mobile / phone',
  ]);
});

test('names what is wrong with the folder or its settings', ({ makeFolder }) => {
  const cases = {
    '{\n"template" "/"}': 'ColonExpected on line 2',
    '{ "template": "/page" }': 'It must hold {name}',
    '{ "rotes": {} }': 'Did you mean "routes"?',
    '{ "routes": { "hom": "/" } }': 'Did you mean "home"?',
    '{ "routes": { "home": null } }': 'no design to check',
  };
  for (const [settings, message] of Object.entries(cases)) {
    expect(() => listDesigns(makeFolder({ 'home.png': '', 'routes.json': settings }))).toThrow(message);
  }
  expect(() => listDesigns(path.join(makeFolder(), 'designs'))).toThrow('no design to check');
});

test("a route stays under the base URL's own path", async () => {
  expect(routeUrl('/cart?x=1#top', 'http://localhost:3000/shop')).toBe('http://localhost:3000/shop/cart?x=1#top');
  expect(routeUrl('https://example.test/a', undefined)).toBe('https://example.test/a');
  expect(() => routeUrl('/', undefined)).toThrow('Set use.baseURL');
  expect(() => routeUrl('/', 'localhost:3000')).toThrow('is not an http');
  await fc.assert(
    fc.property(fc.string(), (text) => new URL(routeUrl(`/${text}`, 'http://localhost:3000')).origin === 'http://localhost:3000'),
    { seed: 1 },
  );
});
