import { t } from '@mcp-inspect/i18n/translate';
import { CHAT_LIMITS } from '@mcp-inspect/model';
import { memo, useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { useSessionId } from '../../data/session.ts';
import { SessionScope } from '../../data/session-scope.tsx';
import { useQuery } from '../../data/use-query.ts';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { chatView, toggled, useChatServers, useChatSettings, useLiveSessions } from './chat-state.ts';
import { useServerName } from './server-name.ts';
import { ToolChoices } from './tool-choices.tsx';
import { parseMaxSteps, STEPS_PROBLEM } from './use-sender.ts';

const PARTS = ['tools', 'prompt'] as const;
const PART_LABELS = { tools: t('Tools'), prompt: t('Prompt, limit') };

function OtherServer({ id }: { id: string }) {
  const session = useSessionId();
  const chosen = chatView.useValue(({ otherServers }) => otherServers);
  return (
    <label className="flex min-h-6 items-center gap-2">
      <input
        type="checkbox"
        checked={chosen.includes(id)}
        onChange={({ target }) => chatView.set(session, { otherServers: toggled(chosen, id, target.checked) })}
      />
      <span className="truncate">{t('Also use {server}', { server: useServerName(id) })}</span>
    </label>
  );
}

/** What the model is offered with the next message. */
export const SetupPane = memo(function SetupPane() {
  const session = useSessionId();
  const servers = useChatServers();
  const others = useLiveSessions().filter((id) => id !== session);
  const version = useBackend(({ app }) =>
    app?.sessions.map(({ overview: { catalogVersion, phase } }) => `${catalogVersion} ${phase}`).join(),
  );
  const { latest: offer, error } = useQuery('chatOffer', { servers }, version);
  const [{ system, trustReadOnly = false, maxSteps = '' }, change] = useChatSettings();
  const [part, setPart] = useState<(typeof PARTS)[number]>('tools');
  const isLoaded = useDraftsLoaded();

  return (
    <section aria-label={t('Setup')} className="flex h-full flex-col">
      <div className="toolbar pr-1.5">
        <h2 className="flex-1 truncate font-semibold" title={t('Changes apply from the next message')}>
          {t('Setup')}
        </h2>
        <Segmented
          label={t('Part of the setup')}
          options={PARTS}
          labels={PART_LABELS}
          value={part}
          onChange={(next) => setPart(next)}
        />
      </div>
      <div className="relative min-h-0 flex-1 space-y-3 overflow-y-auto p-3">
        {error && <Notice tone="warn">{error}</Notice>}
        {part === 'tools' && others.length > 0 && (
          <div>
            {others.map((id) => (
              <OtherServer key={id} id={id} />
            ))}
          </div>
        )}
        {offer && isLoaded && part === 'tools' && (
          <>
            <div>
              <label className="flex items-center gap-2 font-medium">
                <input
                  type="checkbox"
                  aria-describedby="read-only-note"
                  checked={trustReadOnly}
                  onChange={({ target }) => change({ trustReadOnly: target.checked })}
                />
                {t('Allow all read-only tools')}
              </label>
              <p id="read-only-note" className="text-xs text-muted">
                {t('Read-only is just the server’s own claim.')}
              </p>
            </div>
            {servers.map((id) => (
              <SessionScope key={id} id={id}>
                <ToolChoices tools={offer.tools.filter((tool) => tool.session === id)} trustsReadOnly={trustReadOnly} />
              </SessionScope>
            ))}
          </>
        )}
        {offer && isLoaded && part === 'prompt' && (
          <>
            <Labelled
              label={t('System prompt')}
              hint={
                system !== undefined ? (
                  <button type="button" className="link text-left" onClick={() => change({ system: undefined })}>
                    {t('Go back to the server’s instructions')}
                  </button>
                ) : offer.system ? (
                  t('These are the server’s instructions. You can edit them.')
                ) : (
                  t('The server gives no instructions. You can write your own.')
                )
              }
            >
              {(control) => (
                <textarea
                  {...control}
                  className="field field-sizing-content max-h-48 min-h-16 w-full text-xs/5"
                  value={system ?? offer.system}
                  onChange={({ target }) => change({ system: target.value })}
                />
              )}
            </Labelled>
            <Labelled
              label={t('Step limit')}
              hint={t('The most requests to the model for one message.')}
              error={parseMaxSteps(maxSteps) ? undefined : STEPS_PROBLEM}
            >
              {(control) => (
                <input
                  {...control}
                  inputMode="numeric"
                  className="field w-20"
                  placeholder={String(CHAT_LIMITS.defaultSteps)}
                  value={maxSteps}
                  onChange={({ target }) => change({ maxSteps: target.value })}
                />
              )}
            </Labelled>
          </>
        )}
      </div>
    </section>
  );
});
