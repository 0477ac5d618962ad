import { formatDuration } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { StepView } from '@mcp-inspect/inspector/contract';
import { showRow } from '../../data/route.ts';
import { Notice } from '../../ui/notice.tsx';
import { CallCard, type Delivery } from './call-card.tsx';
import { Disclosure } from './disclosure.tsx';
import { StreamedText } from './streamed-text.tsx';

const STOP_NOTES = new Map([
  ['length', t('The reply reached the token limit and was cut. Ask for less, or raise the limit in the extra body.')],
  ['filtered', t('The provider or the model refused to give this reply.')],
]);

/** Tokens and time, as the provider reported them. */
export function describeCost({ usage, durationMs }: Pick<StepView, 'usage' | 'durationMs'>): string[] {
  const { input, output } = usage ?? {};
  return [
    input !== undefined && t('{input, plural, one {# token} other {# tokens}} in', { input }),
    output !== undefined && t('{output, number} out', { output }),
    durationMs !== undefined && formatDuration(durationMs),
  ].filter((part) => part !== false);
}

/** A link to each exchange with the model, in the order that they were sent. */
export function RequestLinks({ steps }: { steps: StepView[] }) {
  if (steps.length === 0) return null;
  return (
    <span className="flex flex-wrap items-center">
      {t('Requests in the log:')}
      {steps.map((step, index) => (
        <button
          key={step.row}
          type="button"
          aria-label={t('Show model request {number} in the log', { number: index + 1 })}
          title={describeCost(step).join(' · ')}
          onClick={() => showRow(step.row)}
          className="link min-h-6 min-w-6"
        >
          {index + 1}
        </button>
      ))}
    </span>
  );
}

interface ModelStepProps {
  step: StepView;
  turn: number;
  canDecide: boolean;
  delivery: Delivery;
}

/** One reply of the model. */
export function ModelStep({ step, ...forCards }: ModelStepProps) {
  const { text, reasoning, calls, isStreaming, stopReason = '' } = step;
  const stopNote = STOP_NOTES.get(stopReason);
  return (
    <>
      {reasoning && (
        <Disclosure label={t('Reasoning')} isOpenByDefault={isStreaming && !text && calls.length === 0}>
          <div className="ml-1.5 border-l-2 pl-2.5 text-muted">
            <StreamedText text={reasoning} isPlain />
          </div>
        </Disclosure>
      )}
      {text.trim() && <StreamedText text={text} />}
      {calls.map((call, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a call has no id while it streams, and calls never move
        <CallCard key={index} call={call} place={`${step.row} ${index}`} {...forCards} />
      ))}
      {stopNote && <Notice tone="warn">{stopNote}</Notice>}
    </>
  );
}
