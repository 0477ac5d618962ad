import { type CaseContent, composeCase, type EvalCase } from '@mcp-inspect/calls';

const CASES: (Pick<CaseContent, 'name' | 'prompt' | 'calls'> & { never?: string[] })[] = [
  {
    name: 'adds an urgent task',
    prompt: 'Put "Renew the domain" on the board, with high priority.',
    calls: [{ tool: 'create_task', arguments: '{"title":"Renew the domain","priority":"high"}' }],
  },
  {
    name: 'finishes, and does not delete',
    prompt: 'Task 4 is finished, so take it off my list.',
    calls: [{ tool: 'complete_task', arguments: '{"id":4}' }],
    never: ['delete_task'],
  },
  {
    name: 'searches for a word',
    prompt: 'Does anything on the board mention the changelog?',
    calls: [{ tool: 'search_board' }],
  },
  {
    name: '列出未完成的任务',
    prompt: '还有哪些任务没有完成?',
    calls: [{ tool: 'list_tasks', arguments: '{"status":"open"}' }],
  },
  { name: 'needs no tool', prompt: 'What does the word "backlog" mean?', calls: [] },
];

/** The cases that come with the demo server. They are in no file. */
export const demoCases = (): EvalCase[] =>
  CASES.map((given) => {
    const content = { never: [], answer: [], ...given };
    return { ...content, source: composeCase(content), line: 0 };
  });
