import { type Case, type CaseResult, paramsOf, type Verdict, verdictLabel } from '@mcp-inspect/calls';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { WithRunInfo } from '@mcp-inspect/inspector/contract';
import { ScrollText, TextCursorInput } from 'lucide-react';
import { openInForm } from '../../data/open-in-form.ts';
import { showRow } from '../../data/route.ts';
import { useSessionId } from '../../data/session.ts';
import { type SaveRequest, useSlots } from '../../data/slots.ts';
import { IconButton } from '../../ui/button.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { Notice } from '../../ui/notice.tsx';
import { verdictTone } from './case-table.tsx';

const ADVICE: Partial<Record<Verdict, string>> = {
  'refused-unclearly': t('A model can only correct its call if the error says what was wrong.'),
  'accepted-invalid': t('Check the arguments in the handler, or change the input schema to allow them.'),
  'broke-output-schema': t('Hosts that check results will reject this one.'),
  'invalid-reply': t('Hosts will reject this reply.'),
  hung: t('If the tool is only slow, start mcp-inspect with a longer --timeout.'),
};

const EXCEPTION_ADVICE = {
  stack: t('The schema allows these arguments. Handle them in the tool, or change the schema to forbid them.'),
  wording: t(
    'This is a guess from the wording, because the server printed no stack trace. The schema allows these arguments.',
  ),
};

/** The saved call expects the actual reply if that reply was correct. Otherwise it expects the correct outcome. */
function saveRequestOf(tool: string, testCase: Case, result: WithRunInfo<CaseResult> | undefined): SaveRequest {
  const name = `${tool}: ${translate(testCase.label)}`;
  if (result?.row && !result.fault && !result.exception && result.verdict !== 'not-judged')
    return {
      from: { row: result.row },
      preset: result.verdict === 'refused-unclearly' ? { name, contains: '' } : { name },
    };
  return {
    from: { method: 'tools/call', params: paramsOf(tool, testCase), withReply: false },
    preset: { name, outcome: testCase.violation ? 'refusal' : 'success' },
  };
}

export function CaseDetail({
  tool,
  testCase,
  result,
}: {
  tool: string;
  testCase: Case;
  result?: WithRunInfo<CaseResult>;
}) {
  const session = useSessionId();
  const { CallOutput, SaveCallButton } = useSlots();
  const openForm = () => openInForm({ session, method: 'tools/call', params: paramsOf(tool, testCase) });
  const row = result?.row;
  return (
    <section aria-label={t('Selected case')} className="flex h-full flex-col">
      <div className="toolbar gap-0 pr-1">
        <h2 className="min-w-0 flex-1 truncate font-semibold">{translate(testCase.label)}</h2>
        <SaveCallButton {...saveRequestOf(tool, testCase, result)} />
        <IconButton label={t('Open in form')} icon={TextCursorInput} onClick={openForm} />
        <IconButton
          label={t('Show in the log')}
          icon={ScrollText}
          disabled={!row}
          onClick={() => row && showRow(row)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div tabIndex={0} className="min-h-0 flex-1 space-y-3 overflow-y-auto p-3">
        {result && (
          <Notice
            tone={verdictTone(result)}
            title={<span className="block first-letter:uppercase">{translate(verdictLabel(result))}</span>}
          >
            <p className="wire">{translate(result.detail)}</p>
            {result.exception ? (
              <p>{EXCEPTION_ADVICE[result.exception.evidence]}</p>
            ) : (
              (result.fault || result.verdict === 'refused-unclearly') && <p>{ADVICE[result.verdict]}</p>
            )}
          </Notice>
        )}
        {row && <CallOutput key={row} row={row} />}
        <div className="space-y-1">
          <h3 className="caption">{t('Arguments')}</h3>
          <JsonTree key={testCase.arguments} text={testCase.arguments} />
          <p className="text-xs wrap-anywhere text-muted">
            {testCase.violation
              ? t('They break the schema. {violation}', { violation: testCase.violation })
              : t('No schema violation was found in these arguments.')}
          </p>
        </div>
      </div>
    </section>
  );
}
