import { t, translate } from '@mcp-inspect/i18n/translate';
import type { Row, Usage } from '@mcp-inspect/trace';
import { useQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';

const STOP_NOTES: Partial<Record<string, string>> = {
  length: t('The token limit cut this answer. The extra body can raise the limit.'),
  filtered: t('The provider or the model refused to give this answer.'),
};

function describeUsage({ input, output, cached, reasoning }: Usage = {}): string {
  const facts = [
    input !== undefined && t('{count, number} tokens in', { count: input }),
    cached && t('{count, number} from the cache', { count: cached }),
    output !== undefined && t('{count, number} tokens out', { count: output }),
    reasoning && t('{count, number} for reasoning', { count: reasoning }),
  ];
  return facts.filter(Boolean).join(' · ');
}

function Piece({ title, name, text, isQuiet }: { title: string; name?: string; text: string; isQuiet?: boolean }) {
  return (
    <section aria-label={name ? `${title} ${name}` : title}>
      <div className="flex h-6 items-center gap-1.5 text-xs">
        <span className="shrink-0 text-muted">{title}</span>
        <span className="mr-auto truncate font-mono font-semibold">{name}</span>
        <div className="-mr-2 flex">
          <CopyButton label={t('Copy')} text={() => text} />
        </div>
      </div>
      <pre className={`wire border-l border-edge pl-2 ${isQuiet ? 'text-muted' : ''}`}>{text}</pre>
    </section>
  );
}

/** What a model answered, put together from the events of its stream. */
export function ModelAnswer({ row }: { row: Row }) {
  const { data: answer, error } = useQuery('modelAnswer', { seq: row.seq }, row.entryCount);
  if (!answer) return error && <Notice tone="bad" title={error} />;
  const { turn, retry, hasEnded, failure, isShortened } = answer;
  const stopNote = STOP_NOTES[turn.stopReason ?? ''];
  const isEmpty = !turn.text && !turn.reasoning && turn.calls.length === 0;
  return (
    <>
      {retry && (
        <Notice tone="warn">
          {t('{cause} The request will be sent again.', { cause: translate(retry.failure.cause) })}
        </Notice>
      )}
      {stopNote && <Notice tone="warn">{stopNote}</Notice>}
      {isShortened && <Notice>{t('Long texts are shortened here. The HTTP tab has the whole reply.')}</Notice>}
      {turn.reasoning && <Piece title={t('Reasoning')} text={turn.reasoning} isQuiet />}
      {turn.text && <Piece title={t('Text')} text={turn.text} />}
      {turn.calls.map((call) => (
        <Piece key={call.id} title={t('Tool call')} name={call.name} text={call.arguments} />
      ))}
      {isEmpty && hasEnded && !failure && <p className="text-muted">{t('The answer has no text and no tool call.')}</p>}
      <p className="text-xs text-muted">{describeUsage(turn.usage)}</p>
    </>
  );
}
