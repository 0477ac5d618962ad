import { t } from '@mcp-inspect/i18n/translate';
import { describeTarget } from '@mcp-inspect/protocol';
import { call, useBackend } from '../../data/backend.ts';
import { showSession } from '../../data/route.ts';
import { useSessionId } from '../../data/session.ts';
import { sessionName, targetName } from '../../data/session-name.ts';
import { followTap } from '../../data/taps.ts';
import { useAppQuery } from '../../data/use-query.ts';
import { DATE_LOCALE } from '../../ui/format-date.ts';
import type { Command } from './search.ts';

const PAST_TRACES = 20;
const show = ({ session }: { session: string }) => showSession(session);

/** Leaves out servers that need a secret or a helper program, because the connect screen must ask the user first. */
function useKnownServers(): Command[] {
  const recents = useAppQuery('recents', {}).data ?? [];
  const configs = useAppQuery('configs', {}).data;
  const traces = useAppQuery('pastTraces', { limit: PAST_TRACES }).data?.traces ?? [];
  const recent = recents
    .filter(({ needsSecrets }) => !needsSecrets)
    .map(({ target }) => ({
      kind: t('recent server'),
      label: t('Connect to {name}', { name: targetName(target) }),
      detail: describeTarget(target),
      run: () => call('connect', { target }).then(show),
    }));
  const configured = (configs ? Object.values(configs) : []).flat().flatMap(({ file = '', label, servers }) =>
    servers
      .filter(({ summary, needs, helper, isDisabled }) => summary && needs.length === 0 && !helper && !isDisabled)
      .map(({ name, summary }) => ({
        kind: t('configured server'),
        label: t('Connect to {name}', { name }),
        detail: `${summary} · ${label}`,
        run: () => call('connectConfigured', { source: { file }, name, values: {} }).then(show),
      })),
  );
  const past = traces
    .filter(({ problem, isBeingWritten }) => !problem && !isBeingWritten)
    .map(({ path, target, startedAt, modifiedAt }) => ({
      kind: t('trace'),
      label: t('Open the trace of {name}', { name: target ? targetName(target) : path }),
      detail: new Date(startedAt ?? modifiedAt).toLocaleString(DATE_LOCALE),
      run: () => call('openTrace', { path }).then(show),
    }));
  return [...recent, ...configured, ...past];
}

/** Commands that switch to another session, or open a tap, server or trace. A list that cannot be read is left out. */
export function useServerCommands(): Command[] {
  const shown = useSessionId();
  const known = useKnownServers();
  const { sessions = [], taps = [] } = useBackend.getState().app ?? {};
  const open = sessions
    .filter(({ id }) => id !== shown)
    .map((session) => ({
      kind: t('open server'),
      label: sessionName(session),
      detail: session.target && describeTarget(session.target),
      run: () => showSession(session.id),
    }));
  const tapped = taps
    .filter(({ problem }) => !problem)
    .map(({ target, tracePath }) => ({
      kind: t('running tap'),
      label: t('Follow the tap on {name}', { name: targetName(target) }),
      detail: describeTarget(target),
      run: () => followTap(tracePath),
    }));
  return [...open, ...tapped, ...known];
}
