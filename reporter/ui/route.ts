import { useEffect, useState } from 'preact/hooks';

/** The whole state that a link can carry. It lives in the URL's fragment. */
export type Route = Partial<
  Record<'view' | 'check' | 'region' | 'mode' | 'q' | 'status' | 'kind' | 'severity' | 'project' | 'viewport', string>
>;

/** Changes part of the route without adding to the browser's history. */
export type Amend = (change: Route) => void;

export function hrefOf(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value)).toString()}`;
}

/** The overview that a route came from, with its filters. */
export function overviewOf(route: Route): Route {
  return { ...route, view: '', check: '', region: '' };
}

const current = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function useRoute(): [Route, Amend] {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const follow = (): void => setRoute(current());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  const amend: Amend = (change) => {
    history.replaceState(null, '', hrefOf({ ...current(), ...change }));
    setRoute(current());
  };
  return [route, amend];
}
