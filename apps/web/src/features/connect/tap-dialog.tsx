import { HOSTS, type HostId } from '@mcp-inspect/config';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { ParamsOf, TapEntry } from '@mcp-inspect/inspector/contract';
import { shellCommand } from '@mcp-inspect/protocol';
import { useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { sessionName, targetName } from '../../data/session-name.ts';
import { useAppQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { HostSelect } from './host-select.tsx';
import { RunningTaps } from './running-taps.tsx';
import { fillForm, readTarget, type TargetForm, useTargetForm } from './target-form.ts';

/** The server on screen, else whatever is typed on the connect screen. */
function initialServer(id: string | undefined, platform: string): { form: TargetForm; name?: string } {
  const session = useBackend.getState().app?.sessions.find((each) => each.id === id);
  if (!session?.target) return { form: useTargetForm.getState() };
  return { form: fillForm(session.target, platform), name: sessionName(session) };
}

function useEntry(
  host: HostId,
  form: TargetForm,
  platform: string,
  watch: boolean,
  knownName?: string,
): { entry?: TapEntry; problem?: string } {
  let params: ParamsOf<'tapEntry'> | undefined;
  let formProblem: string | undefined;
  try {
    const target = readTarget(form, platform);
    const name = (knownName ?? targetName(target)).replace(/\.\w+$/, '').replace(/[^\w-]+/g, '-');
    params = { host, name: /\w/.test(name) ? name : 'server', target, watch };
  } catch (error) {
    formProblem = (error as Error).message;
  }
  const { latest, error = formProblem } = useAppQuery('tapEntry', params);
  return error ? { problem: error } : { entry: latest };
}

function Step({ title, label, text }: { title: string; label: string; text: string }) {
  return (
    <section aria-label={label} className="space-y-1">
      <div className="flex items-center justify-between gap-3">
        <p className="wrap-anywhere">{title}</p>
        <CopyButton text={text} label={t('Copy')} showLabel />
      </div>
      <pre className="wire rounded-md border bg-panel p-2">{text}</pre>
    </section>
  );
}

export function TapDialog({ session, onClose }: { session?: string; onClose(): void }) {
  const platform = useBackend(({ app }) => app?.platform ?? '');
  const [{ form, name }, setServer] = useState(() => initialServer(session, platform));
  const [host, setHost] = useState<HostId>('claude-desktop');
  const [watch, setWatch] = useState(false);
  const { entry, problem } = useEntry(host, form, platform, watch, name);
  const { projectFiles, userFiles } = HOSTS[host];
  const file = (projectFiles[0] ?? userFiles[0])?.split('/').at(-1) ?? '';
  return (
    <Dialog title={t('Tap a real host')} wide onClose={onClose}>
      <p className="text-muted">
        {t(
          'A tap runs between a host and its server. It forwards every message unchanged and records it, even when this page is closed.',
        )}
      </p>
      <RunningTaps onFollow={onClose} />
      <div className="flex gap-3">
        <Labelled label={t('The server’s command or URL')} className="flex-1">
          {(control) => (
            <input
              {...control}
              className="field font-mono text-xs"
              placeholder="python server.py"
              spellCheck={false}
              value={form.line}
              onChange={(event) => setServer({ form: { ...form, line: event.target.value } })}
            />
          )}
        </Labelled>
        <HostSelect host={host} onChange={setHost} />
      </div>
      {problem && <Notice tone={form.line.trim() ? 'warn' : 'neutral'}>{problem}</Notice>}
      {entry && !entry.argv && (
        <div>
          <label className="flex w-fit items-center gap-1.5 font-medium">
            <input type="checkbox" checked={watch} onChange={(event) => setWatch(event.target.checked)} />
            {t('Restart the server on each save')}
          </label>
          <p className="text-xs text-muted">
            {t('The host stays connected. For that, the tap changes a few messages and sends some of its own.')}
          </p>
        </div>
      )}
      {entry?.argv && (
        <Step
          label={t('Command')}
          title={platform === 'win32' ? t('Start the tap in PowerShell.') : t('Start the tap in a terminal.')}
          text={shellCommand(entry.argv, platform, entry.env)}
        />
      )}
      {entry && (
        <Step
          label={t('Config entry')}
          title={
            entry.argv
              ? t('In {file}, replace the server’s entry with this, but keep its headers. Then restart {host}.', {
                  file,
                  host: HOSTS[host].name,
                })
              : t('In {file}, replace the server’s entry with this, but keep its variables. Then restart {host}.', {
                  file,
                  host: HOSTS[host].name,
                })
          }
          text={entry.text.trimEnd()}
        />
      )}
      {entry?.notes.map(translate).map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
    </Dialog>
  );
}
