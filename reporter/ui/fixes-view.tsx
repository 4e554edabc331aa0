import type { JSX } from 'preact';
import type { Fix } from '../../src/report/schema.js';
import { changeOf, plural } from '../../src/report/wording.js';
import { checksById, report } from './data.js';
import { CheckLinks, ConflictNotice, Excerpt } from './excerpt.js';
import { CopyButton, Sentence } from './parts.js';

export function FixesView(): JSX.Element {
  const conflicts = report.fixes.filter((fix) => fix.conflict).length;
  const ready = report.fixes.length - conflicts;
  return (
    <main class="page">
      <h1 tabIndex={-1}>{plural(ready, 'tested fix', 'tested fixes')}</h1>
      <p class="lead">
        {ready > 0 && [
          'Each was tried in the live page. To apply them all, run ',
          <code>git apply</code>,
          ' on ',
          <a href="fixes.patch">fixes.patch</a>,
          '. ',
        ]}
        {conflicts > 0 && `${plural(conflicts, 'other is', 'others are')} left out, for the reason shown.`}
        {!report.fixes.length && 'No failed check came with an edit that could be proven in the page.'}
      </p>
      {[...Map.groupBy(report.fixes, (fix) => fix.path)].map(([path, fixes]) => (
        <section class="group">
          <h2>
            <code>{path}</code>
            <span class="muted">{plural(fixes.length, 'edit')}</span>
          </h2>
          <ul class="panel">
            {fixes.map((fix) => (
              <FixItem fix={fix} />
            ))}
          </ul>
        </section>
      ))}
    </main>
  );
}

function FixItem({ fix }: { fix: Fix }): JSX.Element {
  const { diff } = fix;
  const links = fix.patches.map(({ check, index }) => ({
    check,
    region: String(checksById.get(check)?.patches[index].regionId),
  }));
  return (
    <li class="fix">
      <div class="fix-source">
        <h3>
          <code>
            <Sentence text={changeOf(fix)} />
          </code>
        </h3>
        <Excerpt lines={fix.excerpt} context={2} />
        {fix.conflict && <ConflictNotice conflict={fix.conflict} />}
      </div>
      <div class="fix-checks">
        <p class="muted">
          {fix.conflict ? 'Wanted by' : 'Fixes'} {plural(links.length, 'check')}
        </p>
        <CheckLinks links={links} />
        {diff && <CopyButton label="Copy patch" text={() => diff} />}
      </div>
    </li>
  );
}
