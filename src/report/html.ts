import fs from 'node:fs';
import { createRequire } from 'node:module';
import { FIRST_BYTES } from './folder.js';
import type { Report } from './schema.js';

/** The page may load the images beside it, and nothing else. */
const POLICY = "default-src 'none'; img-src 'self' file: data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

export function renderHtml(report: Report): string {
  const bundled = (name: string): string => fs.readFileSync(createRequire(import.meta.url).resolve(name), 'utf8');
  // esbuild has already escaped the closing tags in both bundles.
  return `${FIRST_BYTES['index.html']}<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>Design report</title>
<style>${bundled('#report-ui.css')}</style>
</head>
<body>
<noscript>This page needs JavaScript. The same findings are in summary.md and report.json, beside it.</noscript>
<script id="report" type="application/json">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>
<script>${bundled('#report-ui.js')}</script>
</body>
</html>
`;
}
