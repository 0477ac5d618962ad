import type { ListedConfig, ResultOf } from '@mcp-inspect/inspector/contract';
import { useEffect, useState } from 'react';
import { call } from '../../data/backend.ts';
import { attempt } from '../../ui/toasts.tsx';
import { ConfigCard } from './config-card.tsx';
import { Section } from './section.tsx';

/** Read again when the window gets the focus, as it does after a file was edited. */
export function useFoundConfigs(): ResultOf<'configs'> | undefined {
  const [found, setFound] = useState<ResultOf<'configs'>>();
  useEffect(() => {
    const read = async () => setFound(await call('configs', {}));
    // A link that is down has its own banner.
    const readAgain = () => read().catch(() => {});
    void attempt(read);
    addEventListener('focus', readAgain);
    return () => removeEventListener('focus', readAgain);
  }, []);
  return found;
}

export function FoundConfigs({ title, configs = [] }: { title: string; configs?: ListedConfig[] }) {
  if (configs.length === 0) return null;
  return (
    <Section title={title}>
      {configs.map((config) => (
        <ConfigCard key={config.file} config={config} source={{ file: config.file ?? '' }} />
      ))}
    </Section>
  );
}
