import path from 'node:path';
import { expect, test } from '@playwright/test';
import { appRouterRoute } from '../../../src/hook/next-route.js';
import { editFrom, hookOutput } from '../../../src/hook/payload.js';
import { quoted } from '../../../src/mcp/budget.js';

test('maps App Router files to routes', () => {
  const routes = {
    'app/page.tsx': '/',
    'src/app/(shop)/cart/layout.tsx': '/cart',
    'app/blog/_parts/deep/card.tsx': '/blog',
    'app/inbox/@side/page.tsx': '/inbox',
    'app/feed/@modal/(..)photo/[id]/page.tsx': '/feed',
    'app/docs/[[...slug]]/page.tsx': '/docs',
    'app/blog/[slug]/page.tsx': '/blog/[slug]',
    'components/app/button.tsx': undefined,
  };
  for (const [file, route] of Object.entries(routes)) expect(appRouterRoute(file), file).toBe(route);
});

test("takes edits of the project's UI files only", () => {
  const root = path.resolve('/project');
  const payload = (file, tool_name = 'Write') =>
    JSON.stringify({ workspace_roots: [root], tool_name, tool_input: { file_path: file } });
  expect(editFrom(`\uFEFF${payload('src/a.scss')}\r\n`)).toEqual({ client: 'cursor', root, file: path.join(root, 'src/a.scss') });
  expect(editFrom(payload('src/a.scss', 'Read'))).toBeUndefined();
  for (const file of ['README.md', 'server.ts', 'a.test.tsx', 'node_modules/x/a.css', '../project-2/a.css']) {
    expect(editFrom(payload(file)), file).toBeUndefined();
  }
});

test('the whole output is at most 1,500 characters, escapes included', () => {
  const parts = Array.from({ length: 50 }, () => quoted('"\\'.repeat(60)));
  const output = hookOutput(
    { client: 'claude', file: '', root: '' },
    { head: 'diff.', data: {}, parts, moreParts: () => 'check_url' },
  );
  expect(output.length).toBeLessThanOrEqual(1500);
  expect(JSON.parse(output).hookSpecificOutput.additionalContext).toMatch(/^diff\.\n> "[^]*Left out \d+ more: check_url\.$/);
});
