import { t } from '@mcp-inspect/i18n/translate';
import { FlaskConical } from 'lucide-react';
import { useMemo } from 'react';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { parseEntryKey } from '../../data/entry-id.ts';
import { listEntries } from '../../data/listed-entries.ts';
import { useRoute } from '../../data/route.ts';
import { useCatalogVersion } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { EmptyState } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { showExercise } from './exercise-button.tsx';
import { ToolExercise } from './tool-exercise.tsx';

function Introduction({ title }: { title: string }) {
  return (
    <EmptyState icon={FlaskConical} title={title}>
      {t(
        'Models sometimes send bad arguments. Exercise builds normal, boundary and wrong cases from a tool’s schema. You see them before anything is sent.',
      )}
    </EmptyState>
  );
}

export function ExerciseTab() {
  const { EntryList } = useSlots();
  const version = useCatalogVersion();
  const listing = useQuery('catalog', { kind: 'tools' }, version).data;
  const entries = useMemo(
    () => listEntries('tools', listing?.items).filter(({ occurrence }) => occurrence === 0),
    [listing],
  );
  const routed = parseEntryKey(useRoute((route) => route.item));
  const entry = entries.find(({ id }) => id === routed?.id);
  const definition = useQuery('definition', entry && { kind: 'tools', id: entry.id }, version).data;
  const hasDrafts = useDraftsLoaded();

  if (listing === undefined || !hasDrafts) return null;
  if (entries.length === 0) return <Introduction title={t('The server lists no tools to exercise')} />;
  const list = <EntryList tab="tools" entries={entries} selected={entry} onShow={showExercise} />;
  const chosen = entry && definition && <ToolExercise key={entry.id} entry={entry} definition={definition} />;
  return (
    <Panes
      id="exercise"
      panes={[
        { id: 'list', size: '21%', min: 150, content: list },
        {
          id: 'exercise',
          resizeLabel: t('Resize the exercise pane'),
          size: '79%',
          min: 440,
          content: entry ? chosen : <Introduction title={t('Choose a tool to exercise')} />,
        },
      ]}
    />
  );
}
