import { t } from '@mcp-inspect/i18n/translate';
import { useBackend } from '../../data/backend.ts';
import { Panes } from '../../ui/panes.tsx';
import { ContextCost } from './context-cost.tsx';
import { FindingList } from './finding-list.tsx';

export function FindingsTab() {
  // An exported page has no tokenizer, so it cannot show the context cost.
  if (useBackend(({ isExported }) => isExported)) return <FindingList />;
  return (
    <Panes
      id="findings"
      panes={[
        { id: 'finding-list', size: '66%', min: 360, content: <FindingList /> },
        { id: 'cost', resizeLabel: t('Resize the cost pane'), size: '34%', min: 260, content: <ContextCost /> },
      ]}
    />
  );
}
