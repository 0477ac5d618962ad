import { MessageCircleQuestionMark } from 'lucide-react';
import { useState } from 'react';
import { useHasDrafts } from '../../data/drafts.ts';
import { useSessionValue } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Boundary } from '../../ui/boundary.tsx';
import { Button } from '../../ui/button.tsx';
import { lazyExport } from '../../ui/lazy-export.ts';

const QuestionDialog = lazyExport(() => import('./question-dialog.tsx'), 'QuestionDialog');

/** Asks the server's questions in turn. Those put aside wait in a banner. */
export function Questions() {
  const ids: number[] = JSON.parse(
    useSessionValue(({ live }) => JSON.stringify(live?.questions.map(({ id }) => id))) ?? '[]',
  );
  const hasDrafts = useHasDrafts();
  const [aside, setAside] = useState(false);
  if (aside && ids.length === 0) setAside(false);
  const [first] = ids;
  if (first === undefined || !hasDrafts) return null;
  if (!aside) {
    return (
      <div key={first}>
        <Boundary name="question">
          <QuestionDialog id={first} onPutAside={() => setAside(true)} />
        </Boundary>
      </div>
    );
  }
  const reopen = (
    <Button variant="primary" onClick={() => setAside(false)}>
      Answer
    </Button>
  );
  return (
    <Banner tone="accent" icon={<MessageCircleQuestionMark size={14} aria-hidden />} actions={reopen}>
      <b className="font-medium">
        The server is waiting for {ids.length === 1 ? 'your answer' : `${ids.length} answers`}.
      </b>{' '}
      What you typed is kept.
    </Banner>
  );
}
