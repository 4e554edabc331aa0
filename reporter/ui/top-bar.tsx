import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { report } from './data.js';
import { Icon } from './icon.js';
import { useKeys } from './keys.js';
import { hrefOf, overviewOf, type Route } from './route.js';

const SHORTCUTS = [
  ['/', 'Search'],
  ['j k', 'Next or previous check'],
  ['n p', 'Next or previous difference'],
  ['1 2 3 4 5', 'Side by side, slider, onion skin, flicker, difference'],
  ['+ - 0', 'Zoom in, out, or to fit'],
  ['a', 'The page after the fixes'],
  ['r', 'Show or hide regions'],
  ['Esc', 'Back to all checks'],
];

export function TopBar({ route }: { route: Route }): JSX.Element {
  const help = useRef<HTMLDialogElement>(null);
  const showHelp = (): void => help.current?.showModal();
  useKeys({ '?': showHelp });
  const onFixes = route.view === 'fixes';
  return (
    <header class="top-bar">
      <span class="brand">
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <rect x="1" y="1" width="13" height="13" rx="3" />
          <rect x="6" y="6" width="13" height="13" rx="3" />
        </svg>
        <span>Design report</span>
      </span>
      <nav aria-label="Sections">
        <a href={hrefOf(overviewOf(route))} aria-current={!onFixes}>
          Checks <span class="count">{report.checks.length}</span>
        </a>
        <a href={hrefOf({ ...overviewOf(route), view: 'fixes' })} aria-current={onFixes}>
          Fixes <span class="count">{report.fixes.length}</span>
        </a>
      </nav>
      <span class="spacer" />
      <button type="button" class="button square quiet" aria-label="Keyboard shortcuts" onClick={showHelp}>
        <Icon name="keyboard" />
      </button>
      <button type="button" class="button square quiet" aria-label="Switch light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
      <dialog ref={help} aria-label="Keyboard shortcuts">
        <h2>Keyboard shortcuts</h2>
        <dl class="facts">
          {SHORTCUTS.flatMap(([keys, meaning]) => [
            <dt>
              {keys.split(' ').map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>,
            <dd>{meaning}</dd>,
          ])}
        </dl>
        <button type="button" class="button" onClick={() => help.current?.close()}>
          Close
        </button>
      </dialog>
    </header>
  );
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
}
