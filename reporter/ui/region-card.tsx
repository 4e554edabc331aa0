import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Region } from '../../src/model/report.js';
import type { Check } from '../../src/report/schema.js';
import { changeOf, placeOf, plural } from '../../src/report/wording.js';
import { Crops } from './crops.js';
import { repairsOf, type Repair } from './data.js';
import { ConflictNotice, Excerpt } from './excerpt.js';
import { Icon } from './icon.js';
import { CopyButton, Facts, Sentence } from './parts.js';
import { boxText, promptFor } from './prompt.js';

interface Props {
  check: Check;
  region: Region;
  selected: boolean;
  select: () => void;
}

export function RegionCard({ check, region, selected, select }: Props): JSX.Element {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => void (selected && card.current?.scrollIntoView({ block: 'nearest' })), [selected]);
  const { element } = region.source;
  const repairs = repairsOf(check, region);
  const diff = repairs.map(({ fix }) => fix?.diff ?? '').join('');

  return (
    <article ref={card} class="card" aria-current={selected} aria-label={`Difference ${region.id}`}>
      <button type="button" class="card-head" onClick={select}>
        <span class="badge">{region.id}</span>
        <span>
          <Sentence text={region.summary} />
        </span>
      </button>
      <p class="tags">
        <span class="chip">
          <span class={`dot ${region.severity}`} />
          {region.severity}
        </span>
        <span class="chip">{region.kind}</span>
        {element && <code class="muted">{element.selector}</code>}
      </p>
      <Crops check={check} region={region} fixed={repairs.length > 0} />
      {repairs.map((repair) => (
        <RepairView {...repair} />
      ))}
      {[...region.notes, ...repairs.flatMap(({ patch }) => patch.notes)].map((note) => (
        <p class="note">{note}</p>
      ))}
      <div class="actions">
        {diff && <CopyButton label="Copy patch" text={() => diff} />}
        <CopyButton label="Copy agent prompt" text={() => promptFor(check, region)} />
      </div>
      <Evidence region={region} repairs={repairs} />
    </article>
  );
}

function RepairView({ patch, fix }: Repair): JSX.Element {
  return (
    <div class="repair">
      <p class="repair-head">
        <code>{placeOf(patch)}</code>
        <span class="tested">
          <Icon name="passed" /> Tested in the page
        </span>
      </p>
      {fix?.excerpt.length ? <Excerpt lines={fix.excerpt} context={1} /> : <code>{changeOf(patch)}</code>}
      {fix?.conflict && <ConflictNotice conflict={fix.conflict} />}
    </div>
  );
}

function Evidence({ region, repairs }: { region: Region; repairs: Repair[] }): JSX.Element {
  const { element, rules, confidence } = region.source;
  const styles = Object.entries(element?.computedStyle ?? {});
  const trials = repairs.flatMap(({ patch: { verified, reach, token, figmaToken } }): [string, string | undefined][] => [
    ['Tried', `${verified.tried}; the mismatch fell from ${Math.round(verified.before)} to ${Math.round(verified.after)}`],
    ['Reaches', `${plural(reach.elements, 'element')} through ${reach.selector} ${reach.condition ?? ''}`],
    ['Token', [token?.name, figmaToken?.name].filter(Boolean).join(', ')],
  ]);
  const declarations = rules.map(({ selector, condition, property, value, source }) => (
    <p>
      <code>{`${condition ?? ''} ${selector} { ${property}: ${value} }`}</code>
      {source && <span class="muted"> {`${placeOf(source)}, by ${source.via.replace('-', ' ')}`}</span>}
    </p>
  ));
  return (
    <details>
      <summary>Evidence</summary>
      <Facts
        rows={[
          ['Page', boxText(region)],
          ['Design', boxText(region.designBox)],
          ['Layer', region.figmaNode],
          ['Pixels', region.pixelCount.toLocaleString('en-US')],
          ['Markup', element?.markup && <code>{placeOf(element.markup)}</code>],
          ['Confidence', confidence],
          ...trials,
          ['Rules', rules.length > 0 && declarations],
          ['Computed', styles.length > 0 && <pre>{styles.map(([name, value]) => `${name}: ${value}`).join('\n')}</pre>],
        ]}
      />
    </details>
  );
}
