import { useLayoutEffect } from 'preact/hooks';

/** Runs single-key shortcuts, except while the user types or a dialog is open. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const typing = event.target instanceof Element && event.target.matches('input[type=search], select');
      if (!action || typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
