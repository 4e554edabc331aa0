import { readReport } from '../../src/report/index.js';
import { configFile, expect, test } from '../support/index.js';

test('fixes.patch mends a file with a BOM and CRLF, and spares a rule that a passing page relies on', async ({
  makeProject,
  serve,
}) => {
  const sheet = (own: string) =>
    `\uFEFF.own { background: ${own} }\r\n.shared { background: #000080 }\r\ndiv { height: 40px; margin: 20px }\r\n`;
  const html = (body: string) => `<!doctype html><link rel="stylesheet" href="app.css">${body}`;
  const project = makeProject({
    'site/app.css': sheet('#ff0000'),
    'site/a.html': html('<div class="own"></div><div class="shared"></div>'),
    'site/b.html': html('<div class="shared"></div>'),
    'a.spec.ts': `
      import { expect, test } from 'playwright-design-match';
      for (const [name, style] of [['a', 'div.own { background: #008000 } div.shared { background: #ffa500 }'], ['b', '']]) {
        test(name, async ({ page }) => {
          await page.goto(\`/\${name}.html\`);
          await expect(page).toMatchDesign(await page.screenshot({ style }));
        });
      }`,
  });
  const { url } = await serve(project.path('site'));
  project.write({ 'playwright.config.ts': configFile({ use: { baseURL: url } }) });
  await project.playwright();

  const { checks, fixes } = await readReport(project.path('design-report'));
  expect(fixes.map(({ line, conflict }) => [line, conflict?.checks])).toEqual([
    [1, undefined],
    [2, [checks[1].id]],
  ]);
  expect((await project.run('git', ['apply', 'design-report/fixes.patch'])).code).toBe(0);
  expect(project.read('site/app.css')).toBe(sheet('#008000'));
});
