import type { JSX } from 'preact';
import type { Check } from '../../src/report/schema.js';
import { plural, testTitle, verdictOf } from '../../src/report/wording.js';
import { visibleChecks } from './data.js';
import { Icon } from './icon.js';
import { useKeys } from './keys.js';
import { Facts, Notice, StateMark, Where } from './parts.js';
import { RegionCard } from './region-card.js';
import { hrefOf, overviewOf, type Amend, type Route } from './route.js';
import { Viewer } from './viewer.js';

export function CheckView({ check, route, amend }: { check: Check; route: Route; amend: Amend }): JSX.Element {
  const { regions, capture, artifacts } = check;
  const siblings = visibleChecks(route);
  const position = siblings.indexOf(check);
  const back = hrefOf(overviewOf(route));
  const neighbour = (step: number): string | undefined =>
    siblings[position + step] && hrefOf({ ...route, check: siblings[position + step].id, region: '' });
  const go = (href: string | undefined) => () => href && location.assign(href);

  const selected = regions.find((region) => String(region.id) === route.region);
  const selectNext = (step: number): void => {
    const from = selected ? regions.indexOf(selected) : Math.min(0, -step);
    if (regions.length) amend({ region: String(regions.at((from + step) % regions.length)?.id) });
  };
  useKeys({ j: go(neighbour(1)), k: go(neighbour(-1)), Escape: go(back), n: () => selectNext(1), p: () => selectNext(-1) });

  const pictured = capture && artifacts.expected && artifacts.actual;
  return (
    <main class={pictured ? 'check' : 'check plain'}>
      <div class="check-head">
        <a class="button square" href={back} aria-label="All checks">
          <Icon name="left" />
        </a>
        <StateMark check={check} />
        <h1 tabIndex={-1}>{testTitle(check.test)}</h1>
        <code class="muted">{check.design}</code>
        <Where check={check} />
        {position >= 0 && siblings.length > 1 && (
          <nav class="pager" aria-label="Checks">
            <span class="muted">
              {position + 1} of {siblings.length}
            </span>
            <button
              type="button"
              class="button square"
              aria-label="Previous check"
              disabled={!neighbour(-1)}
              onClick={go(neighbour(-1))}
            >
              <Icon name="up" />
            </button>
            <button
              type="button"
              class="button square"
              aria-label="Next check"
              disabled={!neighbour(1)}
              onClick={go(neighbour(1))}
            >
              <Icon name="down" />
            </button>
          </nav>
        )}
      </div>
      {pictured && <Viewer check={check} capture={capture} mode={route.mode} selected={selected} amend={amend} />}
      <section class="findings" aria-label="Findings">
        <h2>{verdictOf(check)}</h2>
        <Notices check={check} />
        {regions.map((region) => (
          <RegionCard
            check={check}
            region={region}
            selected={region === selected}
            select={() => amend({ region: String(region.id) })}
          />
        ))}
        {check.omittedRegions > 0 && <p class="muted">{plural(check.omittedRegions, 'lesser difference')} not listed.</p>}
        <About check={check} />
      </section>
    </main>
  );
}

function Notices({ check: { error, flaky, trace, health, fixedByPatches, patches } }: { check: Check }): JSX.Element {
  return (
    <>
      {error && (
        <Notice tone="bad" title="Error">
          <pre>{error}</pre>
        </Notice>
      )}
      {flaky && <Notice tone="warn" title="This check passed only on a retry." />}
      {fixedByPatches && patches.length > 0 && <Notice tone="good" title="With these fixes, the page matched the design." />}
      {trace.warnings.length > 0 && (
        <Notice tone="warn" title={plural(trace.warnings.length, 'warning')}>
          {trace.warnings.map((warning) => (
            <p>{warning}</p>
          ))}
        </Notice>
      )}
      {health.length > 0 && (
        <Notice tone="warn" title={`${plural(health.length, 'problem')} in the page itself`}>
          {health.map(({ kind, message, count, url }) => (
            <p>
              {kind}: {message} {url} {count > 1 && `(${count}×)`}
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}

const LEVELS = { exact: 'Drawn by this browser', export: 'Exported by a design tool', lossy: 'Lossy image' };

function About({ check: { test, capture, similarity, diffRatio, ssim } }: { check: Check }): JSX.Element {
  const percent = (share: number | null): string => (share === null ? '' : `${(share * 100).toFixed(2)}%`);
  return (
    <Facts
      rows={[
        ['Spec', test.file && `${test.file}:${test.line}`],
        ['URL', capture?.url],
        ['Compared', capture && `${capture.target}, ${capture.size.width}×${capture.size.height}`],
        ['Design', capture && `${capture.designSize.width}×${capture.designSize.height} at ${capture.scale}×`],
        ['Judged as', capture && LEVELS[capture.level]],
        ['Browser', capture?.browser],
        ['Similarity', percent(similarity)],
        ['Differing', percent(diffRatio)],
        ['SSIM', ssim?.toFixed(4)],
      ]}
    />
  );
}
