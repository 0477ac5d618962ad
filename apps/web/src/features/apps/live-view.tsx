import { type AppProblem, type DisplayMode, PROFILE_IDS } from '@mcp-inspect/apps';
import type { Translatable } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip, findOddities, stringAt } from '@mcp-inspect/json';
import { Minimize2, RotateCw, TextCursorInput, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useCanSend, useSessionCall, useSessionId } from '../../data/session.ts';
import type { AppViewProps } from '../../data/slots.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Prose } from '../../ui/prose.tsx';
import { ConsentBar } from './consents.tsx';
import { SURFACE } from './host-context.ts';
import { ModelTold } from './model-told.tsx';
import type { ViewState } from './running-view.ts';
import { Section } from './section.tsx';
import type { ToolCall } from './tool-call.ts';
import { useRunningView } from './use-running-view.ts';
import { profileLabel, ViewControls } from './view-controls.tsx';
import { FAILED_STEPS, Problems, ShowRowsButton, Steps } from './view-report.tsx';
import { viewSettings } from './view-settings.ts';
import { ViewTools } from './view-tools.tsx';

// The frame is never moved, since that would reload it. Only the box around it changes.
const BOXES: Record<DisplayMode, string> = {
  inline: 'rounded-md border',
  fullscreen: 'fixed inset-0 z-20 flex flex-col',
  pip: 'visible fixed right-4 bottom-4 z-20 flex h-100 w-120 flex-col rounded-lg border border-edge shadow-xl',
};

/** The report already explains these, and every fault of JSON-RPC itself. */
const REPORTED = ['bridge.as-string', 'bridge.as-batch', 'bridge.host-lacks', 'bridge.initialize'];
const isUnreported = ({ code }: Translatable) => code.startsWith('bridge.') && !REPORTED.includes(code);

const Note = ({ children }: { children: ReactNode }) => <div className="border-t p-1.5">{children}</div>;

function closedText({ closing }: ViewState): string {
  if (closing === 'flood') return t('The view was stopped, because it kept sending too many messages');
  return closing === 'asked' ? t('The view asked to be closed') : t('You closed the view');
}

/** `postMessage` carries JavaScript values, so a very long integer cannot reach any view unchanged. */
function RoundedNumber({ call: { input, result } }: { call: ToolCall }) {
  const number = useMemo(
    () => [input, result].flatMap((text) => findOddities(text ?? '').changedNumbers)[0]?.text,
    [input, result],
  );
  if (number === undefined) return null;
  return (
    <Note>
      <Notice tone="warn">
        {t('The view gets {number} as {rounded}, because JavaScript cannot hold it. Send it as a string.', {
          number: clip(number, 40),
          rounded: String(Number(number)),
        })}
      </Notice>
    </Note>
  );
}

export function LiveView(props: AppViewProps) {
  const session = useSessionId();
  const call = useSessionCall();
  const canSend = useCanSend();
  const { view, state, toolCall, stageRef, frameRef, theme, size, redraw } = useRunningView(props);
  const { app, displayMode, isClosed, error } = state;
  const faults = state.faults.filter(isUnreported);
  const report = useLiveQuery('appReport', app && { row: props.row ?? 0, view: app.view }).data;
  const [revealed, setRevealed] = useState<number>();
  const setMode = (mode: DisplayMode) => view?.bridge?.setDisplayMode(mode);

  const isInline = displayMode === 'inline';
  const failed = isClosed ? undefined : report?.steps.find((step) => step.state === 'failed')?.id;
  // A host shows nothing of a view that has not initialized, even if its HTML has something to see.
  const isBlank = failed === 'initialized' && isInline && revealed !== app?.view;
  const problemsOf = (severity: AppProblem['severity']) =>
    isClosed ? [] : (report?.problems.filter((each) => each.severity === severity) ?? []);
  const preferred = app?.preferredDisplayMode;
  const hasFrame = !isClosed && !error && app?.frames.length !== 0 && view !== undefined;

  async function readResource(uri: string): Promise<string> {
    const answer = await call('appRequest', {
      view: app?.view ?? 0,
      method: 'resources/read',
      params: JSON.stringify({ uri }),
    });
    if ('result' in answer) return answer.result;
    throw new Error(clip(stringAt(answer.error, ['message']) ?? answer.error, 300));
  }

  function problemActions(problem: AppProblem) {
    const profile = PROFILE_IDS.find((id) => id === problem.tryProfile);
    return (
      <>
        {profile && (
          <Button onClick={() => viewSettings.set(session, { profile, width: undefined })}>
            {t('Try {profile}', { profile: profileLabel(profile) })}
          </Button>
        )}
        {isBlank && problem === report?.problems[0] && (
          <Button onClick={() => setRevealed(app?.view)}>{t('Show the frame anyway')}</Button>
        )}
      </>
    );
  }

  return (
    <section aria-label={t('App')} className="space-y-2">
      {!isInline && (
        <Notice title={displayMode === 'pip' ? t('The view floats above the page') : t('The view fills the page')} />
      )}
      <div className={`@container overflow-clip bg-surface ${BOXES[displayMode]}`}>
        <div className={`z-10 bg-panel ${isInline && state.consents.length > 0 ? 'sticky -top-3' : ''}`}>
          <div className="flex items-start p-0.5">
            <ViewControls displayMode={displayMode} modes={state.modes} onDisplayMode={setMode} />
            {isInline ? (
              <IconButton
                label={t('Replay with partial input, as if a model were writing it')}
                icon={TextCursorInput}
                disabled={!canSend || toolCall.input === undefined}
                onClick={() => redraw(true)}
              />
            ) : (
              <IconButton label={t('Put the view back inline')} icon={Minimize2} onClick={() => setMode('inline')} />
            )}
            <IconButton label={t('Reload the view')} icon={RotateCw} disabled={!canSend} onClick={() => redraw()} />
            <IconButton label={t('Close the view')} icon={X} disabled={!hasFrame} onClick={() => view?.close()} />
          </div>
          {state.consents.slice(0, 1).map((consent) => (
            <ConsentBar key={consent.key} consent={consent} read={readResource} />
          ))}
        </div>
        {view && !error && displayMode !== 'pip' && (
          <div className="flex items-start border-t bg-panel pr-0.5">
            <Steps report={report} />
            {size.scale < 1 && hasFrame && (
              <span
                className="text-xs/7 text-muted"
                title={t('The view is wider than this pane, so it is shown smaller.')}
              >
                {t('{percent}%', { percent: Math.round(size.scale * 100) })}
              </span>
            )}
            <ShowRowsButton report={report} onShow={() => setMode('inline')} />
          </div>
        )}
        {!view && (
          <Note>
            <Notice>{t('The view is read from the server. It appears once the server is connected.')}</Notice>
          </Note>
        )}
        {error && (
          <Note>
            <Notice tone="bad" title={t('The view could not be opened')}>
              {translate(error)}
            </Notice>
          </Note>
        )}
        {isClosed && (
          <Note>
            <Notice tone={state.closing === 'flood' ? 'bad' : 'neutral'} title={closedText(state)}>
              <Button disabled={!canSend} onClick={() => redraw()}>
                {t('Show it again')}
              </Button>
            </Notice>
          </Note>
        )}
        {isInline && (
          <Problems problems={problemsOf('error')} title={failed && FAILED_STEPS[failed]} actions={problemActions} />
        )}
        <div
          ref={stageRef}
          className={`overflow-clip bg-hover ${hasFrame && !isBlank ? 'border-t' : 'invisible h-0'} ${isInline ? '' : 'min-h-0 flex-1'}`}
        >
          <div className="mx-auto" style={{ width: size.width * size.scale, height: size.height * size.scale }}>
            <div
              ref={frameRef}
              className="origin-top-left"
              style={{ ...size, colorScheme: theme, background: SURFACE[theme] }}
            />
          </div>
        </div>
        <div hidden={!isInline}>
          <Problems problems={problemsOf('warning')} actions={problemActions} />
          {hasFrame && preferred && preferred !== 'inline' && state.modes.includes(preferred) && (
            <Note>
              <Button variant="quiet" onClick={() => setMode(preferred)}>
                {t('Switch to the mode that the view prefers: {mode}', { mode: preferred })}
              </Button>
            </Note>
          )}
          <RoundedNumber call={toolCall} />
          {faults.length > 0 && (
            <Section title={t('Refused messages')} isOpenAtFirst>
              {faults.map(translate).map((text) => (
                <Notice key={text} tone="warn">
                  <Prose text={text} />
                </Notice>
              ))}
            </Section>
          )}
          <ModelTold messages={state.messages} modelContext={state.modelContext} />
          {view?.bridge && state.isInitialized && !isClosed && state.toolsVersion !== undefined && (
            <ViewTools key={app?.view} bridge={view.bridge} owner={props.tool} version={state.toolsVersion} />
          )}
        </div>
      </div>
    </section>
  );
}
