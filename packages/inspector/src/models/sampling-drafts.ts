import { randomUUID } from 'node:crypto';
import { msg, UserError } from '@mcp-inspect/i18n';
import type { ModelChoice } from '@mcp-inspect/model';
import type { LiveSession } from '../sessions/live-session.ts';
import type { SamplingDraft } from './model-contract.ts';
import type { Models } from './models.ts';
import { samplingRequest, withSamplingLimits } from './sampling-request.ts';

const keyOf = (session: LiveSession, question: number) => `${session.id} ${question}`;

/** What models wrote for waiting sampling requests. A draft is kept here until the page takes it, so a reload loses none. */
export class SamplingDrafts {
  private readonly drafts = new Map<string, { draft: SamplingDraft; stop: AbortController }>();

  constructor(private readonly models: Models) {}

  get(session: LiveSession, question: number): SamplingDraft | null {
    return this.drafts.get(keyOf(session, question))?.draft ?? null;
  }

  /** Asks the model. The server gets nothing until the user sends the reply. */
  start(session: LiveSession, question: number, choice: ModelChoice): void {
    const waiting = session.questions.find(question);
    if (waiting?.question.method !== 'sampling/createMessage')
      throw new UserError(msg('question.expired', 'The server no longer waits for this answer.'));
    if (this.get(session, question)?.isRunning) return;
    const { params } = waiting.question;
    const model = this.models.open(withSamplingLimits(choice, params));
    const { request, names } = samplingRequest(params);
    const draft: SamplingDraft = { id: randomUUID(), model: choice.model, isRunning: true, text: '', calls: [] };
    const stop = new AbortController();
    this.discard(session, question);
    this.drafts.set(keyOf(session, question), { draft, stop });
    waiting.ended.addEventListener('abort', () => this.discard(session, question), { signal: stop.signal });

    void model
      .complete(request, {
        recorder: session.client.recorder,
        purpose: 'sampling',
        signal: stop.signal,
        onDelta: ({ text }) => {
          draft.text += text;
        },
      })
      .then(({ turn, failure }) => {
        const calls = turn?.calls.map((call) => ({ ...call, name: names.find(call.name)?.name ?? call.name })) ?? [];
        Object.assign(draft, {
          isRunning: false,
          text: turn?.text ?? '',
          calls,
          stopReason: turn?.stopReason,
          failure,
        });
        this.models.changed();
      });
    this.models.changed();
  }

  /** Stops the model if it still writes, and forgets the draft. */
  discard(session: LiveSession, question: number): void {
    const key = keyOf(session, question);
    this.drafts.get(key)?.stop.abort();
    if (this.drafts.delete(key)) this.models.changed();
  }
}
