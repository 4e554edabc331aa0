import { redactUrls } from '../model/redact.js';
import type { CheckResult, Patch, Region } from '../model/report.js';

const MAX_LISTED = 10;
const LEVELS = { exact: '', export: 'a design export', lossy: 'a compressed or resampled image' };

/** Page text must not be able to move a terminal's cursor or start a line of its own, and a log keeps no URL's secret. */
const plain = (text: string): string => redactUrls(text).replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');

export function describePatch({ file, line, column, property, current, suggested, figmaToken, edits, reach }: Patch): string {
  const isClass =
    edits.every((edit) => !/\.(s?css|sass|less)$/.test(edit.file)) &&
    !/[\s:;]/.test((current || suggested).replace(/^(\w+:)+/, '')) &&
    /^-?[a-z]+[-:]/.test(current || suggested) &&
    !suggested.includes('(');
  const isRule = edits.some(({ newText }) => newText.includes(`${reach.selector} {`));
  const added = `${property}: ${suggested}`;
  const change = isClass
    ? `${current || '(add)'} → ${suggested || '(remove)'}`
    : current
      ? `${property}: ${current} → ${suggested}`
      : `add ${isRule ? `${reach.selector} { ${added} }` : added}`;
  return `${file}:${line}:${column}  ${change}${figmaToken ? `  (${figmaToken.name})` : ''}`;
}

function describeRegion(region: Region, patch: Patch | undefined): string {
  const { element, rules } = region.source;
  const content = ['text', 'image', 'missing', 'extra'].includes(region.kind);
  const place = patch ? undefined : content ? element?.markup : (rules.find((rule) => rule.source)?.source ?? element?.markup);
  const head = `${region.id}. ${region.summary}${region.figmaNode ? ` [${region.figmaNode}]` : ''}${place ? `  ${place.file}:${place.line}` : ''}`;
  return [head, ...(patch ? [describePatch(patch)] : []), ...region.notes].map(plain).join('\n   ');
}

/** A result in words, as the matcher's failure message gives it. */
export function describeResult(result: CheckResult): string {
  const { capture, design, regions, patches, trace } = result;
  if (result.status === 'error') return result.error ?? '';
  const target = capture?.target ?? 'page';
  const how = [
    LEVELS[capture?.level ?? 'exact'] && `compared as ${LEVELS[capture?.level ?? 'exact']}`,
    capture && capture.scale !== 1 && `at ${Number(capture.scale.toFixed(2))}x`,
  ]
    .filter(Boolean)
    .join(' ');
  if (result.status === 'match') return plain(`${target} matches ${design}${how && ` (${how})`}`);
  const count = regions.length + result.omittedRegions;
  const head = `${target} does not match ${design}: ${count} difference${count === 1 ? '' : 's'}${patches.length ? `, ${patches.length} with a tested fix` : ''}`;
  const listed = regions.slice(0, MAX_LISTED).map((region) =>
    describeRegion(
      region,
      patches.find((patch) => patch.regionId === region.id),
    ),
  );
  const rest = count > MAX_LISTED ? [`…and ${count - MAX_LISTED} more in the report`] : [];
  const remarks = [
    ...(how ? [`The design was ${how.replace(/^at/, 'read at')}.`] : []),
    ...trace.warnings.map((warning) => plain(`Warning: ${warning}`)),
  ];
  return [plain(head), [...listed, ...rest].join('\n'), remarks.join('\n')].filter(Boolean).join('\n\n');
}
