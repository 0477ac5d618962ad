import type { Ask } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { compact, describeSyntaxProblem, findSyntaxProblem } from '@mcp-inspect/json';
import type { Answer, Question } from '@mcp-inspect/protocol';
import type { Changed } from './hosted-session.ts';

/** The server's questions that wait for the user. They wait here and not in a page, so a reload keeps them. */
export class Questions {
  private readonly waiting = new Map<number, { question: Question; resolve(answer: Answer): void }>();
  private lastId = 0;

  constructor(private readonly changed: Changed) {}

  ask: Ask = (question, signal) =>
    new Promise((resolve) => {
      const id = ++this.lastId;
      this.waiting.set(id, { question, resolve });
      signal.addEventListener('abort', () => this.remove(id), { once: true });
      this.changed('now');
    });

  list(): (Question & { id: number })[] {
    return [...this.waiting].map(([id, { question }]) => ({ ...question, id }));
  }

  answer(id: number, answer: Answer): void {
    const entry = this.waiting.get(id);
    if (!entry) throw new UserError(msg('question.expired', 'The server no longer waits for this answer.'));
    const text = 'result' in answer ? answer.result : answer.error;
    const problem = findSyntaxProblem(text);
    if (problem)
      throw new UserError(
        msg('question.answer-not-json', 'The answer is not JSON: {problem}.', {
          problem: describeSyntaxProblem(problem),
        }),
      );
    entry.resolve('result' in answer ? { result: compact(text) } : { error: compact(text) });
    this.remove(id);
  }

  private remove(id: number): void {
    if (this.waiting.delete(id)) this.changed('now');
  }
}
