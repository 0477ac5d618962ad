import { stringAt } from '@mcp-inspect/json/slices';
import { useSessionValue } from '../../data/session.ts';
import { FormElicitation, UrlElicitation } from './elicitation.tsx';
import { Sampling } from './sampling.tsx';

export function QuestionDialog({ id, onPutAside }: { id: number; onPutAside(): void }) {
  const method = useSessionValue(({ live }) => live?.questions.find((question) => question.id === id)?.method);
  const params = useSessionValue(({ live }) => live?.questions.find((question) => question.id === id)?.params);
  if (params === undefined) return null;
  const Elicitation = stringAt(params, ['mode']) === 'url' ? UrlElicitation : FormElicitation;
  const Question = method === 'sampling/createMessage' ? Sampling : Elicitation;
  return <Question id={id} params={params} onPutAside={onPutAside} />;
}
