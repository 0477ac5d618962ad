import { navigate } from '../../data/route.ts';
import { type EntryId, entryKey } from '../catalog/selection.ts';

export const showExercise = (entry: EntryId, options?: { replace: boolean }): void =>
  navigate({ screen: undefined, tab: 'exercise', item: entryKey(entry), run: undefined }, options);
