import { createHash } from 'node:crypto';
import type { Ask } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { compact, describeSyntaxProblem, findSyntaxProblem, withMember } from '@mcp-inspect/json';
import type { Answer, Question } from '@mcp-inspect/protocol';
import type { WaitingQuestion } from '../contract.ts';
import type { Changed } from './hosted-session.ts';

/** `_meta` is left out, because it differs each time. */
const digestOf = ({ params }: Question): string =>
  createHash('sha256')
    .update(withMember(params, '_meta', undefined))
    .digest('hex')
    .slice(0, 16);

interface Waiting {
  question: Question;
  digest: string;
  ending: AbortController;
  resolve(answer: Answer): void;
}

/**
 * Questions from the server that the user has not answered. They are kept in the inspector process, so they survive a
 * page reload.
 */
export class Questions {
  private readonly waiting = new Map<number, Waiting>();
  /** The id of the question that was asked last. */
  lastId = 0;

  constructor(private readonly changed: Changed) {}

  ask: Ask = (question, signal) =>
    new Promise((resolve) => {
      const id = ++this.lastId;
      this.waiting.set(id, { question, digest: digestOf(question), ending: new AbortController(), resolve });
      signal.addEventListener('abort', () => this.remove(id), { once: true });
      this.changed('now');
    });

  list(rowOf: (seq: number) => number): WaitingQuestion[] {
    return [...this.waiting].map(([id, { question, digest }]) => {
      const { method, seq, causes = [] } = question;
      return { id, method, digest, row: rowOf(seq), askers: causes.map(rowOf) };
    });
  }

  /** `ended` is aborted when the question is answered or withdrawn. */
  find(id: number): { question: Question; ended: AbortSignal } | undefined {
    const entry = this.waiting.get(id);
    return entry && { question: entry.question, ended: entry.ending.signal };
  }

  paramsOf(id: number): string | null {
    return this.waiting.get(id)?.question.params ?? null;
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
    this.waiting.get(id)?.ending.abort();
    if (this.waiting.delete(id)) this.changed('now');
  }
}
