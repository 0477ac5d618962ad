import type { SkillDetail, SkillFileView } from '@mcp-inspect/checks/browser';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { BookOpen } from 'lucide-react';
import { memo, useEffect, useEffectEvent } from 'react';
import { parseEntryKey } from '../../data/entry-id.ts';
import { showRow, useRoute } from '../../data/route.ts';
import { useCanSend, useCatalogVersion, useDisabledReason, useSessionCall, useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useLiveQuery, useQuery } from '../../data/use-query.ts';
import { EmptyState, Loading, Notice } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { ResultPane } from '../result/result-pane.tsx';
import { SkillList } from './skill-list.tsx';
import { SkillPane } from './skill-pane.tsx';

/** What the result pane shows: the file or folder with this URI or, with none, the reply to `skills/get`. */
const shown = sessionStore<{ skill?: string; file?: string }>({}, 'skill-file');

function useShownPart(skill: SkillDetail | null | undefined) {
  const [call, session, canSend] = [useSessionCall(), useSessionId(), useCanSend()];
  const chosen = shown.useValue((state) => state);
  const isChosen = chosen.skill === skill?.uri;
  const files = isChosen && chosen.file === undefined ? [] : (skill?.files ?? []);
  const file = files.find(({ uri }) => isChosen && uri === chosen.file) ?? files[0];
  const row = file ? file.row : skill?.getRow;

  function send(part: SkillFileView | undefined) {
    const method = !part ? 'skills/get' : part.state ? 'resources/read' : 'resources/directory/read';
    const uri = (part ?? skill)?.uri;
    if (canSend && uri) void attempt(() => call('readSkillPart', { method, uri }));
  }

  // Like a host, read a file only when it is needed. After a restart the proxy reads it again.
  const unread = canSend && skill && row === undefined ? `${skill.uri} ${file?.uri}` : undefined;
  const sendShown = useEffectEvent(() => send(file));
  useEffect(() => {
    if (unread) sendShown();
  }, [unread]);

  function show(part?: SkillFileView) {
    const isStale = part ? part.row !== undefined && (part === file || part.state === 'not-checked') : skill?.getRow;
    if (isStale) send(part);
    shown.set(session, { skill: skill?.uri, file: part?.uri });
  }
  return { file, row, show };
}

function ListFailure() {
  const version = useCatalogVersion();
  const listing = useQuery('catalog', { kind: 'skills' }, version).data;
  if (!listing?.error) return null;
  return (
    <Notice tone="warn" title={t('{method} failed', { method: 'skills/list' })}>
      <p>{clip(translate(listing.error.message))}</p>
      <button type="button" className="link" onClick={() => showRow(listing.row)}>
        {t('Show the reply')}
      </button>
    </Notice>
  );
}

function NoSkill({ uri }: { uri?: string }) {
  return (
    <EmptyState icon={BookOpen} title={uri ? t('The server has not given this skill') : t('No skills are listed')}>
      <ListFailure />
      {uri && <p className="wire">{clip(uri)}</p>}
      <p>
        {uri
          ? t('Check the URI, which ends in /SKILL.md. The log has the server’s reply.')
          : t(
              'A server may serve skills that it does not list: type the URI of one, and click Get. If one of yours is missing, look for a warning from the server in the log.',
            )}
      </p>
    </EmptyState>
  );
}

function Skills() {
  const { data: skills, error } = useLiveQuery('skills', {});
  const routed = parseEntryKey(useRoute((route) => route.item));
  const last = shown.useValue((state) => state.skill);
  const uri = routed?.kind === 'skills' ? routed.id : (skills?.find((each) => each.uri === last) ?? skills?.[0])?.uri;
  const skill = useLiveQuery('skill', uri === undefined ? undefined : { uri }).data;
  const { file, row, show } = useShownPart(skill);
  const reason = useDisabledReason();
  if (!skills)
    return (
      <Loading error={error} errorTitle={t('The skills could not be read')}>
        {t('Checking the skills…')}
      </Loading>
    );

  const isMissing = uri === undefined || skill === null;
  return (
    <Panes
      id="skills"
      panes={[
        { id: 'list', size: '23%', min: 180, content: <SkillList skills={skills} selected={uri} /> },
        {
          id: 'skill',
          resizeLabel: t('Resize the entry pane'),
          size: '39%',
          min: 320,
          content: skill ? (
            <SkillPane key={uri} skill={skill} file={file} onPick={show} onGet={() => show()} />
          ) : (
            isMissing && <NoSkill uri={uri} />
          ),
        },
        {
          id: 'file',
          resizeLabel: t('Resize the outcome pane'),
          size: '38%',
          min: 280,
          content: <ResultPane row={row} hint={isMissing ? t('Select a skill to read its files.') : reason} />,
        },
      ]}
    />
  );
}

export const SkillsTab = memo(function SkillsTab() {
  return <Skills key={useSessionId()} />;
});
