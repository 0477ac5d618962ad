import type { ListedConfig } from '@mcp-inspect/inspector/contract';
import { useEffect, useState } from 'react';
import { call } from '../../data/backend.ts';
import { attempt } from '../../ui/toasts.tsx';
import { ConfigCard } from './config-card.tsx';

export function PastedConfig({ text }: { text: string }) {
  const [read, setRead] = useState<{ text: string; config: ListedConfig }>();
  useEffect(() => {
    let isCurrent = true;
    void attempt(async () => {
      const config = await call('readPasted', { text });
      if (isCurrent) setRead({ text, config });
    });
    return () => {
      isCurrent = false;
    };
  }, [text]);
  return read ? <ConfigCard config={read.config} source={{ text: read.text }} /> : null;
}
