import { render, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { headlineOf, testTitle } from '../../src/report/wording.js';
import { CheckView } from './check-view.js';
import { checksById, report } from './data.js';
import { FixesView } from './fixes-view.js';
import { Overview } from './overview.js';
import { Notice } from './parts.js';
import { useRoute } from './route.js';
import { TopBar } from './top-bar.js';

function App(): JSX.Element {
  const [route, amend] = useRoute();
  const check = checksById.get(route.check ?? '');
  const lastCheck = useRef<string>(undefined);

  // Focus follows navigation: back to the row that was opened, or else to the new heading.
  useLayoutEffect(() => {
    document.title = `${check ? testTitle(check.test) : headlineOf(report)} · Design report`;
    const row = document.getElementById(`row-${lastCheck.current}`);
    if (!row && !route.region) scrollTo(0, 0);
    (row ?? document.querySelector('h1'))?.focus({ preventScroll: !row });
    lastCheck.current = check?.id;
  }, [check, route.view]);

  return (
    <>
      <TopBar route={route} />
      {route.check && !check && <Notice tone="warn" title="The linked check is not in this report." />}
      {check ? (
        <CheckView key={check.id} check={check} route={route} amend={amend} />
      ) : route.view === 'fixes' ? (
        <FixesView />
      ) : (
        <Overview route={route} amend={amend} />
      )}
    </>
  );
}

render(<App />, document.body.appendChild(document.createElement('div')));
