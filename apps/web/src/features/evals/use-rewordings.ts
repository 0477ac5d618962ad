import { useDraft } from '../../data/drafts.ts';
import { useTools } from './use-tools.ts';

type Rewording = [tool: string, text: string];

/** The descriptions that the user wrote. One is left out once the server has that text, or has lost the tool. */
export function useRewordings() {
  const tools = useTools();
  const [stored = [], store] = useDraft<Rewording[]>('eval-descriptions');
  const serverText = (tool: string) => tools.find(({ id }) => id === tool)?.description ?? '';
  const rewordings = stored.filter(([tool, text]) => tools.some(({ id }) => id === tool) && text !== serverText(tool));
  const reword = (tool: string, text: string | undefined) => {
    const others = stored.filter(([name]) => name !== tool);
    store(text === undefined || text === serverText(tool) ? others : [...others, [tool, text]]);
  };
  return { rewordings, reword, serverText };
}
