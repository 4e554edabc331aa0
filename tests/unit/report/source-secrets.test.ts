import { redactSource } from '../../../src/report/source-secrets.js';
import { expect, test } from '../../support/index.js';

test("a URL's credential and query values go, and the code around them stays", () => {
  const cases = [
    ['a{background:url(https://x.test/a.png?key=s3cret);color:red}', 'a{background:url(https://x.test/a.png?key=…);color:red}'],
    ['url(a.png?ids[]=s3cret&sig=s3(cr)et)', 'url(a.png?ids[]=…&sig=…)'],
    ['<a href="/p?a=s3cret&amp;b=s3cret" class="p-2">', '<a href="/p?a=…&amp;b=…" class="p-2">'],
    ['`${base}?id=${id}&key=s3cret`', '`${base}?id=${id}&key=…`'],
    ["@import 'https://ann:s3@cret@x.test/a.css';", "@import 'https://x.test/a.css';"],
    ['url(//s3cret@x.test/a.png)', 'url(//x.test/a.png)'],
    ['"https://x.test/a?s3cret"', '"https://x.test/a?…"'],
    ['"https://x.test/a;session=s3cret"', '"https://x.test/a;session=…"'],
    ['"https://x.test/#access_token=s3cret"', '"https://x.test/#access_token=…"'],
  ];
  for (const [code, safe] of cases) expect.soft(redactSource(code)).toBe(safe);
});

test('ordinary code holds no secret', () => {
  const lines = [
    "className={open ? 'p-2' : 'p-4'} style={{ top: on?n==1:n>=2, gap: on?x=>x:0 }}",
    'const gap = theme?.space?.[2] ?? 8; size ??= 4; flags &= mask; ok&&n===1',
    'src: url(font.eot?#iefix), url("https://x.test/font.eot?#iefix"), url(https://x.test/font.svg#inter);',
    'a{background:url(https://x.test/a@2x.png);color:red}',
    "@import 'https://x.test/@scope/pkg@1/a.css';",
    '<a href={`https://x.test/p?id=${id}`} class="[&_[data-slot=icon]]:size-4 [&_a[href=x]]:p-2">',
    '<a href="/p?id={{ id }}&page=<?= $page ?>">Why? Because &amp; so on</a>',
    '&-link[type=button], &:hover { background: url("a.png?v=#{$version}") }',
    `url("data:image/svg+xml;charset=utf8,%3csvg xmlns='http://www.w3.org/2000/svg' fill='%23fff'/%3e")`,
    "import icon from './icon.svg?react';",
  ];
  for (const line of lines) expect.soft(redactSource(line)).toBe(line);
});
