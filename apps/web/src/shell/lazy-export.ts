import { type ComponentType, lazy } from 'react';

/** React's `lazy`, for a named export. */
export function lazyExport<Name extends string, Props>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType<Props>>>,
  name: Name,
) {
  return lazy(async () => ({ default: (await load())[name] }));
}
