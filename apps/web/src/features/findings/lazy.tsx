import { type ComponentType, lazy, Suspense } from 'react';

/** A part that appears when its code has loaded, and holds up nothing around it. */
function quietly<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const Part = lazy(async () => ({ default: await load() })) as ComponentType<Props>;
  return (props: Props) => (
    <Suspense>
      <Part {...props} />
    </Suspense>
  );
}

export const FindingNotes = quietly(async () => (await import('./finding-notes.tsx')).FindingNotes);
export const ModelView = quietly(async () => (await import('./model-view.tsx')).ModelView);
