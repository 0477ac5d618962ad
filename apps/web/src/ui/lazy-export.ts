import { createElement, lazy, Suspense } from 'react';

/** React's `lazy`, for a named export. */
export function lazyExport<Name extends string, Module extends Record<Name, (props: never) => unknown>>(
  load: () => Promise<Module>,
  name: Name,
): Module[Name] {
  return lazy(async () => ({ default: (await load())[name] as never })) as never;
}

/** Like `lazyExport`, but renders nothing while the code loads, so the rest of the page does not wait. */
export const lazyWithSuspense: typeof lazyExport = (load, name) => {
  const Part = lazyExport(load, name);
  return ((props: object) => createElement(Suspense, null, createElement(Part as never, props))) as never;
};
