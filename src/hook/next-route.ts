/**
 * The route that a file of a Next.js App Router project renders, given its path from the project's folder.
 * Undefined for a file outside app/. A dynamic segment stays as written, in its brackets.
 */
export function appRouterRoute(file: string): string | undefined {
  const folders = /^(?:src\/)?app\/(.*)$/s.exec(file)?.[1].split('/').slice(0, -1);
  if (!folders) return undefined;
  // Private folders and intercepting routes have no address of their own; they show within the route above.
  const end = folders.findIndex((name) => /^(_|\(\.+\))/.test(name));
  const segments = folders
    .slice(0, end < 0 ? undefined : end)
    // Route groups, parallel slots and optional catch-alls add nothing to the address.
    .filter((name) => !/^(\(.*\)|@.*|\[\[.*\]\])$/.test(name))
    .map((name) => name.replace(/^%5F/i, '_'));
  return `/${segments.join('/')}`;
}
