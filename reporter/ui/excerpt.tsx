import { diffArrays } from 'diff';
import type { ComponentChildren, JSX } from 'preact';
import type { Conflict, ExcerptLine } from '../../src/report/schema.js';
import { checkLabel } from '../../src/report/wording.js';
import { checksById } from './data.js';
import { Notice } from './parts.js';
import { hrefOf } from './route.js';

const SIGNS = { none: ' ', removed: '−', added: '+' };

/** Source lines as a diff, with at most `context` unchanged lines on each side of a change. */
export function Excerpt({ lines, context }: { lines: ExcerptLine[]; context: number }): JSX.Element {
  const near = (index: number): boolean =>
    lines.slice(Math.max(0, index - context), index + context + 1).some((line) => line.change !== 'none');
  return (
    <div class="excerpt">
      {lines.map(
        ({ change, line }, index) =>
          near(index) && (
            <div class={`line ${change}`}>
              <span class="number">{line}</span>
              <span class="sign">{SIGNS[change]}</span>
              <code>{marked(lines, index)}</code>
            </div>
          ),
      )}
    </div>
  );
}

/** Marks the values that differ between a removed line and the line that replaces it. */
function marked(lines: ExcerptLine[], index: number): ComponentChildren {
  const { change, text } = lines[index];
  const other = lines[change === 'removed' ? index + 1 : index - 1] as ExcerptLine | undefined;
  if (change === 'none' || !other || other.change === 'none' || other.change === change) return text;
  const tokens = (line: string): string[] => line.match(/[\w.#$%-]+|./gu) ?? [];
  return diffArrays(tokens(other.text), tokens(text))
    .filter((part) => !part.removed)
    .map((part) => (part.added ? <mark>{part.value.join('')}</mark> : part.value.join('')));
}

export function ConflictNotice({ conflict }: { conflict: Conflict }): JSX.Element {
  return (
    <Notice tone="warn" title={`${conflict.reason === 'url-secret' ? 'By hand' : 'Conflict'}: left out of fixes.patch`}>
      <p>{conflict.message}</p>
      <CheckLinks links={conflict.checks.map((check) => ({ check }))} />
    </Notice>
  );
}

export function CheckLinks({ links }: { links: { check: string; region?: string }[] }): JSX.Element {
  return (
    <ul class="links">
      {links.map((link) => {
        const check = checksById.get(link.check);
        return (
          <li>
            <a href={hrefOf(link)}>{check && checkLabel(check)}</a>
          </li>
        );
      })}
    </ul>
  );
}
