import { t } from '@mcp-inspect/i18n/translate';
import { Search } from 'lucide-react';
import { type ComponentType, Suspense, useEffect } from 'react';
import { SessionScope } from '../../data/session-scope.tsx';
import { Button } from '../../ui/button.tsx';
import { ButtonKeys } from '../../ui/kbd.tsx';
import { COMMAND_KEY, isComposing } from '../../ui/keys.ts';
import { lazyExport } from '../../ui/lazy-export.ts';
import { isTextField } from '../../ui/typing.ts';
import { showOverlay, useOverlay } from './overlay.ts';
import { type MatchesProps, Palette } from './palette.tsx';

const Shortcuts = lazyExport(() => import('./shortcuts.tsx'), 'Shortcuts');

function onKeyDown(event: KeyboardEvent): void {
  if (isComposing(event) || event.defaultPrevented || event.altKey) return;
  const hasCommandKey = event.ctrlKey || event.metaKey;
  const isInText = isTextField(event.target as Element);
  // A Chinese keyboard types the full-width question mark.
  const requestedOverlay = hasCommandKey
    ? !event.shiftKey && /^k$/i.test(event.key) && 'palette'
    : /^[?？]$/.test(event.key) && !isInText && 'shortcuts';
  if (!requestedOverlay) return;
  event.preventDefault();
  if (useOverlay.getState().shown === requestedOverlay) showOverlay(undefined);
  else if (!document.querySelector('dialog[open], [role=dialog]')) showOverlay(requestedOverlay);
}

export function PaletteButton({ session, Matches }: { session?: string; Matches: ComponentType<MatchesProps> }) {
  const shown = useOverlay((state) => state.shown);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  const palette = shown === 'palette' && <Palette Matches={Matches} />;
  return (
    <>
      <Button
        variant="quiet"
        icon={Search}
        aria-label={t('Command palette')}
        title={t('Command palette')}
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => showOverlay('palette')}
      >
        <ButtonKeys keys={`${COMMAND_KEY} K`} className="max-xl:hidden" />
      </Button>
      {session && palette ? <SessionScope id={session}>{palette}</SessionScope> : palette}
      <Suspense>{shown === 'shortcuts' && <Shortcuts onClose={() => showOverlay(undefined)} />}</Suspense>
    </>
  );
}
