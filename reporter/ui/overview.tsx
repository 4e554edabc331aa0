import type { JSX } from 'preact';
import type { Check } from '../../src/report/schema.js';
import { thumbnailRect } from '../../src/report/thumbnail.js';
import { caveatsOf, headlineOf, plural, testTitle, verdictOf } from '../../src/report/wording.js';
import { outlinesIn } from './boxes.js';
import { report, visibleChecks } from './data.js';
import { counts, Filters } from './filters.js';
import { useKeys } from './keys.js';
import { Notice, Sentence, StateMark, Where } from './parts.js';
import { hrefOf, type Amend, type Route } from './route.js';

const FINDINGS_PER_ROW = 3;

export function Overview({ route, amend }: { route: Route; amend: Amend }): JSX.Element {
  const checks = visibleChecks(route);
  const ready = report.fixes.filter((fix) => !fix.conflict).length;
  useKeys({ j: () => focusRow(1), k: () => focusRow(-1) });
  return (
    <main class="page">
      <h1 tabIndex={-1}>{headlineOf(report)}</h1>
      <p class="lead">
        {new Date(report.startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
        {ready > 0 && [
          ' · ',
          <a href={hrefOf({ view: 'fixes' })}>{plural(ready, 'tested fix', 'tested fixes')} ready to apply</a>,
        ]}
      </p>
      <div class="meter" aria-hidden="true">
        {counts.map(({ state, count }) => (
          <span class={state} style={{ flexGrow: count }} />
        ))}
      </div>
      <Caveats />
      {report.checks.length > 0 && <Filters route={route} amend={amend} />}
      <p class={checks.length || !report.checks.length ? 'unseen' : 'empty'} role="status">
        {checks.length ? `${plural(checks.length, 'check')} shown` : 'No check fits these filters.'}
      </p>
      {[...Map.groupBy(checks, (check) => `${check.failed} ${check.test.file}`)].map(([key, group]) => (
        <section class="group" key={key}>
          <h2>
            <code>{group[0].test.file || 'Checks'}</code>
            <span class="muted">
              {group.length} {group[0].failed ? 'failed' : 'passed'}
            </span>
          </h2>
          <ul class="panel">
            {group.map((check) => (
              <Row key={check.id} check={check} href={hrefOf({ ...route, check: check.id })} />
            ))}
          </ul>
        </section>
      ))}
    </main>
  );
}

function focusRow(step: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>('a.row')];
  rows[Math.max(0, rows.indexOf(document.activeElement as HTMLElement) + step)]?.focus();
}

function Caveats(): JSX.Element | null {
  const caveats = caveatsOf(report);
  const failures = [
    ...report.errors.map((error) => ({ title: error.split('\n')[0], error })),
    ...report.failedTests.map(({ test, error }) => ({ title: `${test.file} › ${testTitle(test)}`, error })),
  ];
  if (!caveats.length) return null;
  return (
    <Notice tone={failures.length ? 'bad' : 'warn'} title={caveats.join(' ')}>
      {failures.map(({ title, error }) => (
        <details>
          <summary>{title}</summary>
          <pre>{error}</pre>
        </details>
      ))}
    </Notice>
  );
}

function Row({ check, href }: { check: Check; href: string }): JSX.Element {
  const warnings = check.trace.warnings.length;
  return (
    <li class={check.failed ? 'tall' : 'short'}>
      <a class="row" href={href} id={`row-${check.id}`}>
        {check.failed && <Thumbnail check={check} />}
        <div class="row-text">
          <div class="row-head">
            <StateMark check={check} />
            <span class="row-title">{testTitle(check.test)}</span>
            <span class="muted">{check.design}</span>
            {warnings > 0 && <span class="chip warn">{plural(warnings, 'warning')}</span>}
            <Where check={check} />
          </div>
          {(check.failed || check.status !== 'match') && <p class="muted">{verdictOf(check)}</p>}
          {check.failed && check.error && <p class="finding">{check.error}</p>}
          {check.failed &&
            check.regions.slice(0, FINDINGS_PER_ROW).map((region) => (
              <p class="finding">
                <span class={`dot ${region.severity}`} />
                <Sentence text={region.summary} />
              </p>
            ))}
        </div>
      </a>
    </li>
  );
}

function Thumbnail({ check }: { check: Check }): JSX.Element | null {
  const rect = thumbnailRect(check);
  const { capture, artifacts, regions } = check;
  if (!rect || !capture || !artifacts.thumbnail) return null;
  return (
    <div class="thumbnail">
      <img src={artifacts.thumbnail} alt="" loading="lazy" />
      <svg viewBox={`${rect.x + capture.origin.x} ${rect.y + capture.origin.y} ${rect.width} ${rect.height}`} aria-hidden="true">
        {regions
          .flatMap((region) => outlinesIn('actual', region))
          .map(({ x, y, width, height }) => (
            <rect class="outline" {...{ x, y, width, height }} />
          ))}
      </svg>
    </div>
  );
}
