import type { Target } from '@mcp-inspect/trace/target';
import { useCallback, useLayoutEffect, useRef, useState } from 'react';
import { call, useBackend } from '../backend/backend.ts';
import { showSession, useRoute } from '../shell/route.ts';
import { sessionName } from '../shell/session-name.ts';
import { TapSection } from '../taps/tap-section.tsx';
import { PastSessions } from '../traces/past-sessions.tsx';
import { Notice } from '../ui/notice.tsx';
import { ConnectForm } from './connect-form.tsx';
import { DemoCard } from './demo-card.tsx';
import { useTargetForm } from './form-state.ts';
import { FoundConfigs, useFoundConfigs } from './found-configs.tsx';
import { RecentTargets } from './recent-targets.tsx';
import { EMPTY_FORM, fillForm } from './target-form.ts';

export function ConnectScreen() {
  const platform = useBackend(({ app }) => app?.platform ?? '');
  const version = useBackend(({ app }) => app?.version);
  const named = useRoute((route) => route.edit);
  const editedName = useBackend(({ app }) => app?.sessions.filter(({ id }) => id === named).map(sessionName)[0]);
  const replaces = editedName === undefined ? undefined : named;
  const configName = useBackend(({ app }) => app?.sessions.find(({ id }) => id === replaces)?.target?.name);
  const [{ busy = false, error }, setAttempt] = useState<{ busy?: boolean; error?: string }>({});
  const found = useFoundConfigs();
  const lineRef = useRef<HTMLTextAreaElement>(null);

  const edit = useCallback(
    (target: Target | undefined) => {
      if (target) useTargetForm.setState(fillForm(target, platform));
      lineRef.current?.focus();
    },
    [platform],
  );
  useLayoutEffect(() => {
    edit(useBackend.getState().app?.sessions.find(({ id }) => id === replaces)?.target);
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
      const started = await call('connect', { target: { ...target, name: configName }, replaces });
      useTargetForm.setState(EMPTY_FORM);
      return started;
    });

  return (
    <div className="min-h-0 flex-1 overflow-auto">
      <div className="mx-auto max-w-3xl space-y-6 px-6 pt-[7vh] pb-8">
        <div className="space-y-1.5">
          <h2 className="text-2xl font-semibold tracking-tight wrap-anywhere">
            {replaces ? `Edit ${editedName} and retry` : 'Connect to an MCP server'}
          </h2>
          <p className="text-base text-muted">
            {replaces
              ? 'The new connection takes the place of the old one.'
              : 'Call its tools, read its resources and prompts, and see every message as it was sent.'}
          </p>
        </div>
        {!replaces && <FoundConfigs title="From --config" configs={found?.named} />}
        <ConnectForm {...{ platform, lineRef, busy }} keepsSecrets={replaces !== undefined} onConnect={connectTyped} />
        <div role="alert" className="empty:hidden">
          {error && <Notice tone="bad">{error}</Notice>}
        </div>
        {!replaces && (
          <>
            <FoundConfigs title="In this project" configs={found?.project} />
            <DemoCard busy={busy} onStart={() => start(() => call('connectDemo', {}))} />
            <RecentTargets busy={busy} onConnect={(target) => start(() => call('connect', { target }))} onEdit={edit} />
            <FoundConfigs title="In your hosts" configs={found?.user} />
            <TapSection />
            <PastSessions />
          </>
        )}
        <p className="text-center text-xs text-muted">
          Next time, skip this screen: <code className="font-mono text-ink">mcp-inspect python server.py</code> ·
          version {version}
        </p>
      </div>
    </div>
  );
}
