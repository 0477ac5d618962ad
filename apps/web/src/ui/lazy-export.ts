import { lazy } from 'react';

/** React's `lazy`, for a named export. */
export function lazyExport<Name extends string, Module extends Record<Name, (props: never) => unknown>>(
  load: () => Promise<Module>,
  name: Name,
): Module[Name] {
  return lazy(async () => ({ default: (await load())[name] as never })) as never;
}
