import { t } from '@mcp-inspect/i18n/translate';
import { Button } from '../../ui/button.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ModelDraft } from './model-draft.tsx';
import { QuestionFrame, type QuestionProps } from './question-frame.tsx';
import { SamplingMessages } from './sampling-messages.tsx';
import { BLANK_REPLY, type SamplingReply, samplingResult, stopReasonOf } from './sampling-result.ts';
import { ToolUses } from './tool-uses.tsx';
import { useReply } from './use-reply.ts';

const STOP_REASONS = ['endTurn', 'toolUse', 'maxTokens', 'stopSequence'];
const REJECTION = JSON.stringify({ code: -1, message: 'User rejected sampling request' });

export function Sampling(question: QuestionProps) {
  const { id, params } = question;
  const { typed: reply = BLANK_REPLY, setTyped, send, canSend } = useReply<SamplingReply>(id);
  const change = (part: Partial<SamplingReply>) => setTyped({ ...reply, ...part });
  const json = samplingResult(params, reply);
  const result = 'text' in json ? json.text : undefined;
  const submit = () => canSend && result && send({ result });
  const actions = (
    <>
      <Button disabled={!canSend} onClick={() => send({ error: REJECTION })}>
        {t('Reject')}
      </Button>
      <Button variant="primary" disabled={!canSend || !result} onClick={submit}>
        {t('Send reply')}
      </Button>
    </>
  );
  return (
    <QuestionFrame
      {...question}
      wide
      title={t('{server} asks for a model’s reply', { server: question.server })}
      result={result}
      actions={actions}
      onSubmit={submit}
    >
      <div className="grid grid-cols-2 gap-5">
        <div className="order-last min-w-0 space-y-3 border-l pl-5">
          <Labelled label={t('Reply')} hint={t('The server gets it only when you send it.')}>
            {(control) => (
              <textarea
                {...control}
                value={reply.text}
                onChange={(event) => change({ text: event.target.value })}
                className="field field-sizing-content max-h-96 min-h-32 py-1.5"
              />
            )}
          </Labelled>
          <ToolUses params={params} uses={reply.toolUses} onChange={(toolUses) => change({ toolUses })} />
          <div className="grid grid-cols-2 gap-2">
            <Labelled label={t('Model')}>
              {(control) => (
                <input
                  {...control}
                  value={reply.model}
                  onChange={(event) => change({ model: event.target.value })}
                  className="field"
                />
              )}
            </Labelled>
            <Labelled label={t('Stop reason')}>
              {(control) => (
                <select
                  {...control}
                  value={stopReasonOf(reply)}
                  onChange={(event) => change({ stopReason: event.target.value })}
                  className="field"
                >
                  {STOP_REASONS.map((reason) => (
                    <option key={reason} value={reason}>
                      {reason}
                    </option>
                  ))}
                </select>
              )}
            </Labelled>
          </div>
          {'problem' in json && <Notice tone="warn">{json.problem}</Notice>}
          {!import.meta.env.IS_VIEWER && <ModelDraft question={id} reply={reply} onReply={setTyped} />}
        </div>
        <SamplingMessages params={params} />
      </div>
    </QuestionFrame>
  );
}
