import { t } from '@mcp-inspect/i18n/translate';
import type { SubmitEvent } from 'react';
import { useDraft } from '../../data/drafts.ts';
import { showEntry } from '../../data/entry-id.ts';
import { useCanSend, useSessionCall } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

/** A server need not list all its skills, so any can be asked for by its URI. */
export function GetForm() {
  const [call, canSend] = [useSessionCall(), useCanSend()];
  const [typed = '', setTyped] = useDraft<string>('skill-uri');
  const uri = typed.trim();

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    await attempt(() => call('readSkillPart', { method: 'skills/get', uri }));
    showEntry({ kind: 'skills', id: uri, occurrence: 0 });
  }

  return (
    <form onSubmit={submit} className="flex gap-1">
      <input
        aria-label={t('URI of a skill')}
        title={t('Get a skill that is not listed, with skills/get')}
        placeholder="skill://name/SKILL.md"
        spellCheck={false}
        className="field w-0 flex-1 font-mono text-xs"
        value={typed}
        onChange={(event) => setTyped(event.target.value || undefined)}
      />
      <Button type="submit" disabled={!canSend || !uri}>
        {t('Get')}
      </Button>
    </form>
  );
}
