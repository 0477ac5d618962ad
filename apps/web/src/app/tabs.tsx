import { t } from '@mcp-inspect/i18n/translate';
import type { SessionState } from '@mcp-inspect/inspector/contract';
import type { ListKind } from '@mcp-inspect/protocol';
import type { Overview } from '@mcp-inspect/trace';
import { Bookmark, CirclePause, FlaskConical, GitCompareArrows, type LucideIcon, Timer } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { useBackend } from '../data/backend.ts';
import { useRoute } from '../data/route.ts';
import { useSessionValue } from '../data/session.ts';
import { BreakpointCount } from '../features/breakpoints/marks.tsx';
import { CatalogTab } from '../features/catalog/catalog-tab.tsx';
import { FindingsCount } from '../features/findings/marks.tsx';
import { lazyExport } from '../ui/lazy-export.ts';

export interface Tab {
  id: string;
  label: string;
  /** Dividers part the groups. The tabs of `debug` and `test` are in the More menu. */
  group: 'server' | 'diagnosis' | 'model' | 'debug' | 'test';
  /** What it is for, if its label does not say. */
  purpose?: string;
  /** Shown in the menu. */
  icon?: LucideIcon;
  /** Keeps a tab of the menu in the bar, because it holds something that must not be forgotten. */
  isInUse?(session: SessionState): boolean;
  /** Without it, the tab is always shown. */
  isShown?(session: SessionState): boolean;
  count?(overview: Overview): number | undefined;
  /** Shown instead of the count. */
  badge?: ReactNode;
  /** Until the server has listed something, the connection state is shown instead. */
  needsCatalog?: true;
  /** An exported page leaves it out. */
  needsProxy?: true;
  Content: ComponentType;
}

/** A server that restarts declares nothing for a moment, but its last list is kept. */
const hasList = ({ declaredLists, counts }: Overview, kind: ListKind) => declaredLists.includes(kind) || kind in counts;

/** In the order of the tab bar. */
const TABS: [Tab, ...Tab[]] = [
  {
    id: 'tools',
    label: t('Tools'),
    group: 'server',
    count: ({ counts }) => counts.tools,
    needsCatalog: true,
    Content: () => <CatalogTab tab="tools" />,
  },
  {
    id: 'resources',
    label: t('Resources'),
    group: 'server',
    count: ({ counts: { resources, templates } }) =>
      resources === undefined ? templates : resources + (templates ?? 0),
    needsCatalog: true,
    Content: () => <CatalogTab tab="resources" />,
  },
  {
    id: 'prompts',
    label: t('Prompts'),
    group: 'server',
    count: ({ counts }) => counts.prompts,
    needsCatalog: true,
    Content: () => <CatalogTab tab="prompts" />,
  },
  {
    id: 'skills',
    label: t('Skills'),
    group: 'server',
    count: ({ counts }) => counts.skills,
    isShown: ({ overview }) => hasList(overview, 'skills'),
    needsCatalog: true,
    needsProxy: true,
    Content: import.meta.env.IS_VIEWER
      ? () => null
      : lazyExport(() => import('../features/skills/skills-tab.tsx'), 'SkillsTab'),
  },
  {
    id: 'events',
    label: t('Events'),
    group: 'server',
    count: ({ counts }) => counts.events,
    isShown: ({ overview }) => hasList(overview, 'events') || overview.hasSubscriptions,
    Content: lazyExport(() => import('../features/events/events-tab.tsx'), 'EventsTab'),
  },
  {
    id: 'handshake',
    label: t('Handshake'),
    group: 'diagnosis',
    Content: lazyExport(() => import('../features/handshake/handshake-tab.tsx'), 'HandshakeTab'),
  },
  {
    id: 'findings',
    label: t('Findings'),
    group: 'diagnosis',
    badge: <FindingsCount />,
    Content: lazyExport(() => import('../features/findings/findings-tab.tsx'), 'FindingsTab'),
  },
  {
    id: 'chat',
    label: t('Chat'),
    group: 'model',
    purpose: t('See how a model uses your server'),
    isShown: ({ live, overview }) => live !== undefined || overview.hasChats,
    Content: lazyExport(() => import('../features/chat/chat-tab.tsx'), 'ChatTab'),
  },
  {
    id: 'evals',
    label: t('Evals'),
    group: 'model',
    purpose: t('Measure whether a model chooses the right tool'),
    isShown: ({ live }) => live !== undefined,
    needsCatalog: true,
    Content: import.meta.env.IS_VIEWER
      ? () => null
      : lazyExport(() => import('../features/evals/evals-tab.tsx'), 'EvalsTab'),
  },
  {
    id: 'changes',
    label: t('Changes'),
    group: 'debug',
    icon: GitCompareArrows,
    purpose: t('Changes to tools, resources and prompts, and which can break clients'),
    Content: lazyExport(() => import('../features/diff/changes-tab.tsx'), 'ChangesTab'),
  },
  {
    id: 'timing',
    label: t('Timing'),
    group: 'debug',
    icon: Timer,
    purpose: t('How long each tool takes'),
    Content: lazyExport(() => import('../features/timing/timing-tab.tsx'), 'TimingTab'),
  },
  {
    id: 'breakpoints',
    label: t('Breakpoints'),
    group: 'debug',
    icon: CirclePause,
    purpose: t('Pause, edit or drop a message before it arrives'),
    badge: <BreakpointCount />,
    isInUse: ({ breakpoints }) => Boolean(breakpoints?.filters.length || breakpoints?.held.length),
    isShown: ({ breakpoints }) => breakpoints !== undefined,
    Content: lazyExport(() => import('../features/breakpoints/breakpoints-tab.tsx'), 'BreakpointsTab'),
  },
  {
    id: 'saved',
    label: t('Saved'),
    group: 'test',
    icon: Bookmark,
    purpose: t('Calls to run again, here or in CI'),
    needsProxy: true,
    Content: import.meta.env.IS_VIEWER
      ? () => null
      : lazyExport(() => import('../features/saved/saved-tab.tsx'), 'SavedTab'),
  },
  {
    id: 'exercise',
    label: t('Exercise'),
    group: 'test',
    icon: FlaskConical,
    purpose: t('Try a tool with boundary and wrong arguments'),
    needsProxy: true,
    needsCatalog: true,
    Content: import.meta.env.IS_VIEWER
      ? () => null
      : lazyExport(() => import('../features/exercise/exercise-tab.tsx'), 'ExerciseTab'),
  },
];

export function useTabs(): Tab[] {
  const isExported = useBackend((state) => state.isExported);
  const hiddenIds = useSessionValue((session) =>
    TABS.map(({ id, isShown }) => isShown?.(session) === false && id).join(),
  );
  const hidden = hiddenIds?.split(',') ?? [];
  return TABS.filter(({ id, needsProxy }) => !(needsProxy && isExported) && !hidden.includes(id));
}

/** The tab in the URL, else the first that the server declares, or had listed before a restart. */
export function useTab(): Tab {
  const named = useRoute((route) => route.tab);
  const declared = useSessionValue(
    ({ overview: { capabilities, counts } }) =>
      TABS.find(({ id }) => (capabilities.length > 0 ? capabilities.includes(id) : id in counts))?.id,
  );
  return useTabs().find(({ id }) => id === (named ?? declared)) ?? TABS[0];
}
