import type { Diagnosis } from '@mcp-inspect/diagnosis';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { describeTarget } from '@mcp-inspect/protocol';
import { CircleAlert, ScrollText } from 'lucide-react';
import { Fragment } from 'react';
import { showRow } from '../data/route.ts';
import { useSession } from '../data/session.ts';
import { useLiveQuery } from '../data/use-query.ts';
import { SignInStepsButton, SignOutButton } from '../features/handshake/auth-buttons.tsx';
import { Banner } from '../ui/banner.tsx';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { Prose } from '../ui/prose.tsx';
import { ServerOutput } from '../ui/server-output.tsx';
import { ConnectionSteps } from './connection-steps.tsx';
import { RetryButtons } from './retry-buttons.tsx';

function Fix({ diagnosis: { fix, run } }: { diagnosis: Diagnosis }) {
  return (
    <>
      <p className="wrap-anywhere">
        <Prose text={translate(fix)} />
      </p>
      {run && (
        <div className="flex w-fit max-w-full items-center gap-2 rounded-md border bg-panel pl-3">
          <code className="wire">{run}</code>
          <CopyButton label={t('Copy the command')} text={run} />
        </div>
      )}
    </>
  );
}

function Details({ details }: { details: string[][] }) {
  return (
    <dl className="facts text-xs/5">
      {details.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd className="wire">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** Why the connection failed: the cause and the fix first, the evidence below. */
export function FailureView() {
  const { target, live, overview } = useSession();
  const report = useLiveQuery('connectionReport', {}).data;
  if (!report?.diagnosis) return null;
  const { diagnosis, steps, output, row } = report;
  const { cause, rule, step, remedy, line, details = [] } = diagnosis;
  const neverRan = overview.transport === 'stdio' && (step === 'resolve' || step === 'start');
  const heading = neverRan
    ? t('The server did not start')
    : step === 'list'
      ? t('The connection was lost')
      : t('Could not connect');
  const given = target ? [['url' in target ? t('Address') : t('Command'), describeTarget(target)]] : [];
  return (
    <section aria-label={t('Connection failure')} className="h-full overflow-auto">
      <div className="mx-auto max-w-6xl space-y-3 px-6 py-4">
        <div className="flex flex-wrap items-center gap-x-6 gap-y-1">
          <h2 className="font-semibold">{heading}</h2>
          <ConnectionSteps steps={steps} />
        </div>
        <div className="overflow-hidden rounded-lg border">
          <div className="flex items-start gap-2.5 bg-bad-soft px-4 py-2.5">
            <CircleAlert size={18} className="mt-0.75 shrink-0 text-bad" aria-hidden />
            <p role="alert" className="min-w-0 flex-1 text-base font-semibold wrap-anywhere">
              <Prose text={translate(cause)} />
            </p>
            <span className="font-mono text-xs/6 text-muted">{rule}</span>
          </div>
          <div className="space-y-2.5 py-3 pr-4 pl-11">
            <Fix diagnosis={diagnosis} />
            <div className="flex flex-wrap gap-2">
              {live && <RetryButtons remedy={remedy} />}
              {step === 'authorize' && (
                <>
                  <SignOutButton />
                  <SignInStepsButton />
                </>
              )}
              <Button variant="quiet" icon={ScrollText} onClick={() => showRow(row)}>
                {t('Show in the log')}
              </Button>
            </div>
          </div>
        </div>
        <div className={`grid gap-x-6 gap-y-3 ${output.length > 0 ? 'lg:grid-cols-[3fr_2fr]' : ''}`}>
          {output.length > 0 && (
            <div className="relative min-w-0">
              <ServerOutput lines={output} marked={line?.seq} className="max-h-48 bg-panel" />
              <div className="absolute top-0.5 right-0.5 rounded-md bg-panel">
                <CopyButton label={t('Copy the output')} text={output.map(({ text }) => text).join('\n')} />
              </div>
            </div>
          )}
          <Details details={[...given, ...details.map((pair) => pair.map(translate))]} />
        </div>
      </div>
    </section>
  );
}

/** A short form of `FailureView`, shown above the lists and forms of an earlier connection. */
export function FailureBanner() {
  const report = useLiveQuery('connectionReport', {}).data;
  if (!report?.diagnosis) return null;
  const { diagnosis, output } = report;
  return (
    <Banner
      tone="bad"
      icon={<CircleAlert size={14} aria-hidden />}
      actions={<RetryButtons remedy={diagnosis.remedy} />}
    >
      <p className="font-medium">
        <Prose text={translate(diagnosis.cause)} />
      </p>
      <Fix diagnosis={diagnosis} />
      {output.length > 0 && (
        <details>
          <summary className="text-xs/5">{t('Its last output')}</summary>
          <ServerOutput lines={output} marked={diagnosis.line?.seq} className="mt-1 max-h-40 bg-surface" />
        </details>
      )}
    </Banner>
  );
}
