import { t } from '@mcp-inspect/i18n/translate';
import { FlaskConical } from 'lucide-react';
import { type EntryId, entryKey } from '../../data/entry-id.ts';
import { navigate } from '../../data/route.ts';
import { IconButton } from '../../ui/button.tsx';

export const showExercise = (entry: EntryId, options?: { replace: boolean }): void =>
  navigate({ screen: undefined, tab: 'exercise', item: entryKey(entry), run: undefined }, options);

export const ExerciseButton = ({ entry }: { entry: EntryId }) => (
  <IconButton label={t('Exercise this tool')} icon={FlaskConical} onClick={() => showExercise(entry)} />
);
