import { stringAt } from '@mcp-inspect/json';
import { useSessionValue } from '../../data/session.ts';
import { sessionName } from '../../data/session-name.ts';
import { FormElicitation, UrlElicitation } from './elicitation.tsx';
import { Sampling } from './sampling.tsx';

export function QuestionDialog({ id, onPostpone }: { id: number; onPostpone(): void }) {
  const method = useSessionValue(({ live }) => live?.questions.find((question) => question.id === id)?.method);
  const params = useSessionValue(({ live }) => live?.questions.find((question) => question.id === id)?.params);
  const server = useSessionValue(sessionName) ?? '';
  if (params === undefined) return null;
  const Elicitation = stringAt(params, ['mode']) === 'url' ? UrlElicitation : FormElicitation;
  const Question = method === 'sampling/createMessage' ? Sampling : Elicitation;
  return <Question id={id} server={server} params={params} onPostpone={onPostpone} />;
}
