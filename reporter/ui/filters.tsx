import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { report, stateOf, STATES, widthOf, type State } from './data.js';
import { useKeys } from './keys.js';
import type { Amend, Route } from './route.js';

const distinct = (values: string[]): string[] =>
  [...new Set(values)].filter(Boolean).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
const byState = Map.groupBy(report.checks, stateOf);

export const counts = (Object.keys(STATES) as State[]).flatMap((state) => {
  const count = byState.get(state)?.length;
  return count ? { state, count } : [];
});

const MENUS = [
  { key: 'kind', all: 'All kinds', values: distinct(report.checks.flatMap(({ regions }) => regions.map(({ kind }) => kind))) },
  { key: 'severity', all: 'Any severity', values: ['high', 'medium', 'low'] },
  { key: 'project', all: 'All projects', values: distinct(report.checks.map((check) => check.test.project)) },
  { key: 'viewport', all: 'All viewports', values: distinct(report.checks.map(widthOf)) },
] as const;

export function Filters({ route, amend }: { route: Route; amend: Amend }): JSX.Element {
  const search = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => search.current?.select() });
  return (
    <div class="filters" role="search">
      <input
        ref={search}
        type="search"
        aria-label="Search"
        placeholder="Search tests, findings and files"
        value={route.q ?? ''}
        onInput={(event) => amend({ q: event.currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && document.querySelector<HTMLElement>('a.row')?.focus()}
      />
      <div class="segments" role="group" aria-label="Status">
        <button type="button" aria-pressed={!route.status} onClick={() => amend({ status: '' })}>
          All
        </button>
        {counts.map(({ state, count }) => (
          <button type="button" aria-pressed={route.status === state} onClick={() => amend({ status: state })}>
            <span class={`dot ${state}`} />
            {STATES[state]} <span class="count">{count}</span>
          </button>
        ))}
      </div>
      {MENUS.filter(({ values }) => values.length > 1).map(({ key, all, values }) => (
        <select aria-label={key} value={route[key] ?? ''} onChange={(event) => amend({ [key]: event.currentTarget.value })}>
          <option value="">{all}</option>
          {values.map((value) => (
            <option value={value}>{value}</option>
          ))}
        </select>
      ))}
    </div>
  );
}
