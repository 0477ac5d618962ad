import { t } from '@mcp-inspect/i18n/translate';
import type { ListedConfig } from '@mcp-inspect/inspector/contract';
import type { Target } from '@mcp-inspect/protocol';
import { useCallback, useLayoutEffect, useRef, useState } from 'react';
import { call, useBackend } from '../../data/backend.ts';
import { keepOverLanguageSwitch } from '../../data/language.ts';
import { showSession, useRoute } from '../../data/route.ts';
import { sessionName } from '../../data/session-name.ts';
import { useSlots } from '../../data/slots.ts';
import { useAppQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';
import { ConfigCard } from './config-card.tsx';
import { ConnectForm } from './connect-form.tsx';
import { forgetDroppedConfig, useDroppedConfig } from './dropped-config.ts';
import { GivenConfig } from './given-config.tsx';
import { QuickStarts } from './quick-starts.tsx';
import { RecentTargets } from './recent-targets.tsx';
import { RunningTaps } from './running-taps.tsx';
import { Section } from './section.tsx';
import { EMPTY_FORM, fillForm, useTargetForm } from './target-form.ts';

keepOverLanguageSwitch('dropped-config', useDroppedConfig);
/** The form already holds the user's changes to the edited server. */
let hasKeptEdit = keepOverLanguageSwitch('target-form', useTargetForm) && useRoute.getState().edit !== undefined;

function FoundConfigs({ title, configs = [] }: { title: string; configs?: ListedConfig[] }) {
  if (configs.length === 0) return null;
  return (
    <Section title={title}>
      {configs.map((config) => (
        <ConfigCard key={config.file} config={config} source={{ file: config.file ?? '' }} />
      ))}
    </Section>
  );
}

function editedTarget(id: string | undefined): Target | undefined {
  const session = useBackend.getState().app?.sessions.find((each) => each.id === id);
  return session?.launched ?? session?.target;
}

export function ConnectScreen() {
  const { PastSessions } = useSlots();
  const platform = useBackend(({ app }) => app?.platform ?? '');
  const version = useBackend(({ app }) => app?.version);
  const hasTaps = useBackend(({ app }) => Boolean(app?.taps?.length));
  const editedId = useRoute((route) => route.edit);
  const editedName = useBackend(({ app }) => app?.sessions.filter(({ id }) => id === editedId).map(sessionName)[0]);
  const replaces = editedName === undefined ? undefined : editedId;
  const dropped = useDroppedConfig(({ source }) => source);
  const [{ busy = false, error }, setAttempt] = useState<{ busy?: boolean; error?: string }>({});
  // Read the configs again on focus: the user may have edited one in another window.
  const { data: found, error: configsError } = useAppQuery('configs', {}, { onFocus: true });
  const lineRef = useRef<HTMLTextAreaElement>(null);

  const edit = useCallback(
    (target: Target | undefined) => {
      if (target) useTargetForm.setState(fillForm(target, platform));
      lineRef.current?.focus();
    },
    [platform],
  );
  useLayoutEffect(() => {
    const [target, typedBefore] = [editedTarget(replaces), hasKeptEdit ? EMPTY_FORM : useTargetForm.getState()];
    edit(hasKeptEdit ? undefined : target);
    hasKeptEdit = false;
    // Restore the earlier input afterwards, so that the next new connection does not get the edited server's values.
    return target && (() => useTargetForm.setState(typedBefore));
  }, [edit, replaces]);

  async function start(connecting: () => Promise<{ session: string }>) {
    setAttempt({ busy: true });
    try {
      showSession((await connecting()).session);
    } catch (failure) {
      setAttempt({ error: (failure as Error).message });
    }
  }
  const connectTyped = (target: Target) =>
    start(async () => {
      // Keep the settings that come from a config file. The form has no fields for them.
      const { name, startTimeoutMs, toolTimeoutMs } = editedTarget(replaces) ?? {};
      const started = await call('connect', { target: { ...target, name, startTimeoutMs, toolTimeoutMs }, replaces });
      if (!replaces) useTargetForm.setState(EMPTY_FORM);
      return started;
    });

  return (
    <div className="min-h-0 flex-1 overflow-auto">
      <div className={`mx-auto space-y-6 px-6 pt-[5vh] pb-8 ${replaces ? 'max-w-3xl' : 'max-w-5xl'}`}>
        <div className="space-y-1.5">
          <h2 className="text-2xl font-semibold tracking-tight wrap-anywhere">
            {replaces ? t('Edit {name} and retry', { name: editedName ?? '' }) : t('Connect to an MCP server')}
          </h2>
          <p className="text-base text-muted">
            {replaces
              ? t('The new connection replaces the old one.')
              : t('Call its tools, read its resources and prompts, and see every message as it was sent.')}
          </p>
        </div>
        <div className={`grid grid-cols-1 items-start gap-6 ${replaces ? '' : 'lg:grid-cols-[minmax(0,1fr)_16rem]'}`}>
          <div className="flex flex-col gap-6">
            {!replaces && dropped && (
              <Section title={t('Dropped file')}>
                <GivenConfig source={dropped} onStarted={forgetDroppedConfig} />
                <Button variant="quiet" onClick={forgetDroppedConfig}>
                  {t('Close this file')}
                </Button>
              </Section>
            )}
            {!replaces && <FoundConfigs title={t('From --config')} configs={found?.named} />}
            <ConnectForm
              {...{ platform, lineRef, busy }}
              proxyHasSecrets={replaces !== undefined}
              onConnect={connectTyped}
            />
            <div role="alert" className="empty:hidden">
              {error && <Notice tone="bad">{error}</Notice>}
            </div>
          </div>
          {!replaces && (
            <>
              <QuickStarts busy={busy} onStartDemo={() => start(() => call('connectDemo', {}))} />
              <div className="col-span-full space-y-6">
                {hasTaps && (
                  <Section title={t('Taps')}>
                    <RunningTaps />
                  </Section>
                )}
                {configsError && !found && <Notice tone="warn">{configsError}</Notice>}
                <FoundConfigs title={t('In this project')} configs={found?.project} />
                <RecentTargets
                  busy={busy}
                  onConnect={(target) => start(() => call('connect', { target }))}
                  onEdit={edit}
                />
                <FoundConfigs title={t('In your hosts')} configs={found?.user} />
                <Section title={t('Past sessions')}>
                  <PastSessions />
                </Section>
              </div>
            </>
          )}
        </div>
        <p className="text-center text-xs text-muted">
          {rich('To skip this screen next time, run {command}', {
            command: <code className="font-mono text-ink">mcp-inspect python server.py</code>,
          })}{' '}
          · {t('version {version}', { version: version ?? '' })}
        </p>
      </div>
    </div>
  );
}
