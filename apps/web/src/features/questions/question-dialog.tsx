import { stringAt } from '@mcp-inspect/json';
import { useSessionValue } from '../../data/session.ts';
import { sessionName } from '../../data/session-name.ts';
import { useQuery } from '../../data/use-query.ts';
import { FormElicitation, UrlElicitation } from './elicitation.tsx';
import { Sampling } from './sampling.tsx';

export function QuestionDialog({ id, onPostpone }: { id: number; onPostpone(): void }) {
  const method = useSessionValue(({ live }) => live?.questions.find((question) => question.id === id)?.method);
  const params = useQuery('questionParams', { question: id }).data;
  const server = useSessionValue(sessionName) ?? '';
  if (!params) return null;
  const Elicitation = stringAt(params, ['mode']) === 'url' ? UrlElicitation : FormElicitation;
  const Question = method === 'sampling/createMessage' ? Sampling : Elicitation;
  return <Question id={id} server={server} params={params} onPostpone={onPostpone} />;
}
