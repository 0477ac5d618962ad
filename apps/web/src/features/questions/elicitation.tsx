import { t, translate } from '@mcp-inspect/i18n/translate';
import { membersOf, objectText, sliceAt, stringAt } from '@mcp-inspect/json';
import { draftFromJson, draftToJson, type FormDraft } from '@mcp-inspect/schema';
import { type ReactNode, useMemo, useState } from 'react';

import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { UrlCard } from '../result/url-card.tsx';
import { QuestionFrame, type QuestionProps } from './question-frame.tsx';
import { useReply } from './use-reply.ts';

const MODES = ['Form', 'JSON'] as const;
const MODE_LABELS = { Form: t('Form'), JSON: 'JSON' };

const resultOf = (action: string, content?: string) => objectText({ action: JSON.stringify(action), content });

interface ElicitationFrameProps extends QuestionProps {
  title: string;
  /** Absent while it cannot be accepted. */
  result?: string;
  children: ReactNode;
}

function ElicitationFrame(props: ElicitationFrameProps) {
  const { send, canSend } = useReply(props.id);
  const { result } = props;
  const accept = () => canSend && result && send({ result });
  const actions = (
    <>
      <Button
        title={t('Close the request without accepting or declining')}
        disabled={!canSend}
        onClick={() => send({ result: resultOf('cancel') })}
      >
        {t('Cancel')}
      </Button>
      <Button title={t('Refuse the request')} disabled={!canSend} onClick={() => send({ result: resultOf('decline') })}>
        {t('Decline')}
      </Button>
      <Button variant="primary" disabled={!canSend || !result} onClick={accept}>
        {t('Accept')}
      </Button>
    </>
  );
  return <QuestionFrame {...props} actions={actions} onSubmit={accept} />;
}

/** Unlike a tool's form, this one starts from its defaults: the specification asks clients to fill them in. */
function withDefaults(schema: string): FormDraft | undefined {
  const properties = membersOf(sliceAt(schema, ['properties']));
  const defaults = objectText(properties.map(([name, property]) => [name, sliceAt(property, ['default'])] as const));
  return defaults === '{}' ? undefined : draftFromJson(schema, defaults);
}

export function FormElicitation(question: QuestionProps) {
  const { id, params, server } = question;
  const schema = useMemo(() => sliceAt(params, ['requestedSchema']) ?? '{}', [params]);
  const defaults = useMemo(() => withDefaults(schema), [schema]);
  const { typed: draft = defaults, setTyped } = useReply<FormDraft | undefined>(id);
  const [mode, setMode] = useState<'Form' | 'JSON'>('Form');
  const content = draftToJson(schema, draft);
  return (
    <ElicitationFrame
      {...question}
      title={t('{server} asks for input', { server })}
      result={'text' in content ? resultOf('accept', content.text) : undefined}
    >
      <div className="flex items-start gap-3">
        <p className="flex-1 wrap-anywhere whitespace-pre-wrap">{stringAt(params, ['message'])}</p>
        <Segmented
          label={t('Editor')}
          options={MODES}
          labels={MODE_LABELS}
          value={mode}
          onChange={(next) => setMode(next)}
        />
      </div>
      <SchemaForm schema={schema} draft={draft} onChange={setTyped} mode={mode} />
      {'problem' in content && <Notice tone="warn">{translate(content.problem)}</Notice>}
    </ElicitationFrame>
  );
}

export function UrlElicitation(question: QuestionProps) {
  return (
    <ElicitationFrame
      {...question}
      title={t('{server} asks you to open a page', { server: question.server })}
      result={resultOf('accept')}
    >
      <UrlCard elicitation={question.params} />
      <p className="text-muted">
        {t('Accept tells the server that you agree to visit the page. It does not open the page.')}
      </p>
    </ElicitationFrame>
  );
}
