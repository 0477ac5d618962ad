import { lazyWithSuspense } from '../../ui/lazy-export.ts';

export const CallOutput = lazyWithSuspense(() => import('./call-output.tsx'), 'CallOutput');
export const RowStack = lazyWithSuspense(() => import('./call-output.tsx'), 'RowStack');
