import { sentenceGap, t } from '@mcp-inspect/i18n/translate';
import { MessageCircleQuestionMark } from 'lucide-react';
import { useState } from 'react';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { useSessionValue } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Boundary } from '../../ui/boundary.tsx';
import { Button } from '../../ui/button.tsx';
import { lazyExport } from '../../ui/lazy-export.ts';
import { isTyping } from '../../ui/typing.ts';

const QuestionDialog = lazyExport(() => import('./question-dialog.tsx'), 'QuestionDialog');

/** Shows the server's questions one at a time, or a banner while the user types elsewhere or has postponed them. */
export function Questions() {
  const ids: number[] = JSON.parse(
    useSessionValue(({ live }) => JSON.stringify(live?.questions.map(({ id }) => id))) ?? '[]',
  );
  const hasDrafts = useDraftsLoaded();
  const [isPostponed, setPostponed] = useState(false);
  if (isPostponed && ids.length === 0) setPostponed(false);
  const [first] = ids;
  const [previousFirst, setPreviousFirst] = useState<number>();
  if (first !== previousFirst) {
    setPreviousFirst(first);
    if (first !== undefined && isTyping()) setPostponed(true);
  }
  if (first === undefined || !hasDrafts) return null;
  if (!isPostponed) {
    return (
      <div key={first}>
        <Boundary>
          <QuestionDialog id={first} onPostpone={() => setPostponed(true)} />
        </Boundary>
      </div>
    );
  }
  const reopen = (
    <Button variant="primary" onClick={() => setPostponed(false)}>
      {t('Answer')}
    </Button>
  );
  return (
    <Banner tone="accent" icon={<MessageCircleQuestionMark size={14} aria-hidden />} actions={reopen}>
      <b className="font-medium">
        {t(
          '{count, plural, one {The server is waiting for your answer.} other {The server is waiting for # answers.}}',
          { count: ids.length },
        )}
      </b>
      {sentenceGap()}
      {t('What you typed is kept.')}
    </Banner>
  );
}
