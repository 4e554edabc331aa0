import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Check } from '../../src/report/schema.js';
import { viewportOf } from '../../src/report/wording.js';
import { stateOf, STATES } from './data.js';
import { Icon } from './icon.js';

export function StateMark({ check }: { check: Check }): JSX.Element {
  const state = stateOf(check);
  return (
    <span class={`state ${state}`} role="img" aria-label={STATES[state]} title={STATES[state]}>
      <Icon name={state} />
    </span>
  );
}

export function Where({ check }: { check: Check }): JSX.Element {
  return (
    <span class="chips">
      {[check.test.project, viewportOf(check)].filter(Boolean).map((text) => (
        <span class="chip">{text}</span>
      ))}
    </span>
  );
}

export function Notice({
  tone,
  title,
  children,
}: {
  tone: 'bad' | 'warn' | 'good';
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`notice ${tone}`}>
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Facts({ rows }: { rows: [string, ComponentChildren][] }): JSX.Element {
  return <dl class="facts">{rows.flatMap(([name, value]) => (value ? [<dt>{name}</dt>, <dd>{value}</dd>] : []))}</dl>;
}

/** Sets the elements that a sentence names as code, and shows its colours. */
export function Sentence({ text }: { text: string }): JSX.Element {
  const parts = text.split(/(<[a-z][^<>]*>|#(?:[0-9a-f]{8}|[0-9a-f]{6})\b)/i).map((part, index) => {
    if (index % 2 === 0) return part;
    return (
      <code class={part[0] === '#' ? 'colour' : undefined}>
        {part[0] === '#' && <span class="swatch" style={{ backgroundColor: part }} />}
        {part}
      </code>
    );
  });
  return <>{parts}</>;
}

export function CopyButton({ label, text }: { label: string; text: () => string }): JSX.Element {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 1500) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <button type="button" class="button" onClick={() => setCopied(copy(text()))} aria-live="polite">
      <Icon name={copied ? 'passed' : 'copy'} />
      {copied ? 'Copied' : label}
    </button>
  );
}

/** Unlike navigator.clipboard, this also works where a CI server serves the report over plain HTTP. */
function copy(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill, { once: true });
  return document.execCommand('copy');
}
