import { HOST_PROFILES } from '@mcp-inspect/apps';
import { t } from '@mcp-inspect/i18n/translate';
import { clip, objectText } from '@mcp-inspect/json';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { useBackend } from '../../data/backend.ts';
import { useSessionCall, useSessionId, useSessionValue } from '../../data/session.ts';
import type { AppViewProps } from '../../data/slots.ts';
import { IDLE } from './bridge.ts';
import type { Appearance } from './host-context.ts';
import { RunningView, type ViewState } from './running-view.ts';
import { useToolCall } from './use-tool-call.ts';
import { usePageTheme, viewSettings, viewStateOf } from './view-settings.ts';

const MAX_INLINE_HEIGHT = 2000;
/** The frame's height until the view asks for one. */
const FIRST_HEIGHT = 160;
/** While a pane is dragged, the view is told only the size at which it rests. */
const SETTLE_MS = 60;

const NOT_STARTED = createStore<ViewState>(() => IDLE);

/** The size of an element. It keeps its last one while it is hidden. */
function useSize(layout: string) {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new layout is measured at once, not a frame later
  useLayoutEffect(() => {
    const element = ref.current as HTMLElement;
    const measure = () => element.clientWidth && setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [layout]);
  return [ref, size] as const;
}

/** The newest connection that became ready. During a restart it is still the one before, so its view stays. */
function useReadyConnection(): number | undefined {
  const now = useSessionValue(({ overview }) => (overview.phase === 'ready' ? overview.connectionSeq : undefined));
  const [last, setLast] = useState(now);
  if (now !== undefined && now !== last) setLast(now);
  return now ?? last;
}

/** Runs a call's view in `frameRef`, sized to `stageRef`. It is read again after a restart or a change of host. */
export function useRunningView(props: AppViewProps) {
  const session = useSessionId();
  const call = useSessionCall();
  const version = useBackend(({ app }) => app?.version ?? '');
  const settings = viewSettings.useValue((all) => all);
  const pageTheme = usePageTheme();
  const connection = useReadyConnection();
  const toolCall = useToolCall(props);
  const frameRef = useRef<HTMLDivElement>(null);
  const [drawing, setDrawing] = useState({ replaysInput: false });
  const [view, setView] = useState<RunningView>();
  const state = useStore(view?.state ?? NOT_STARTED);

  const { displayMode } = state;
  const [stageRef, stage] = useSize(displayMode);
  const isInline = displayMode === 'inline';
  const width = (isInline && (settings.width ?? HOST_PROFILES[settings.profile].width)) || stage.width;
  // A browser pauses a frame with no area, which then could never grow.
  const height = isInline ? Math.max(1, Math.min(state.height ?? FIRST_HEIGHT, MAX_INLINE_HEIGHT)) : stage.height;
  const appearance: Appearance = {
    theme: settings.theme ?? pageTheme,
    locale: settings.locale ?? navigator.language,
    displayMode,
    containerDimensions: isInline ? { width, maxHeight: MAX_INLINE_HEIGHT } : { width, height },
  };

  const stateKey = useEffectEvent(() => props.stateKey ?? String(props.row));
  const start = useEffectEvent(
    () =>
      new RunningView({
        call,
        version,
        appearance: { ...appearance, displayMode: 'inline' },
        subject: props.row === undefined ? { tool: props.tool } : { row: props.row },
        profile: settings.profile,
        replaysInput: drawing.replaysInput,
        title: t('View of {tool}', { tool: clip(props.tool) }),
        container: frameRef.current as HTMLElement,
        replaces: view?.close(),
        viewState: viewStateOf(session, stateKey()),
      }),
  );
  const canStart = connection !== undefined;
  // A layout effect, because its cleanup runs while the frame is still in the page and can be told to tear down.
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these draws the view again
  useLayoutEffect(() => {
    if (!canStart) return;
    const started = start();
    setView(started);
    return () => void started.close();
  }, [canStart, connection, settings.profile, drawing]);

  useEffect(() => {
    if (state.app && props.row !== undefined) view?.link(props.row);
  }, [view, state.app, props.row]);
  const tell = useEffectEvent((now: ViewState, before: ViewState) => {
    const message = now.messages.at(-1);
    if (now.modelContext && now.modelContext !== before.modelContext) props.onTell?.('view-context', now.modelContext);
    if (message && now.messages !== before.messages)
      props.onTell?.('view-message', objectText({ content: message.content }));
  });
  useEffect(() => view?.state.subscribe((now, before) => tell(now, before)), [view]);
  useEffect(() => view?.setCall(toolCall), [view, toolCall]);
  const appearanceText = JSON.stringify(appearance);
  useEffect(() => {
    const timer = setTimeout(() => view?.setAppearance(JSON.parse(appearanceText)), view?.bridge ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [view, appearanceText]);

  return {
    view,
    state,
    toolCall,
    stageRef,
    frameRef,
    theme: appearance.theme,
    size: { width, height, scale: Math.min(1, stage.width / width) || 1 },
    redraw: (replaysInput = false) => setDrawing({ replaysInput }),
  };
}
