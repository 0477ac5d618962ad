import { t } from '@mcp-inspect/i18n/translate';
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
  /** An advanced tab is shown on the right, with an icon and a tooltip. */
  advanced?: { icon: LucideIcon; purpose: string };
  count?(overview: Overview): number | undefined;
  /** Shown instead of the count. */
  badge?: ReactNode;
  /** Until the server has listed something, the connection state is shown instead. */
  needsCatalog?: true;
  /** An exported page leaves it out. */
  needsProxy?: true;
  /** Hidden if the session does not support breakpoints. */
  needsBreakpoints?: true;
  Content: ComponentType;
}

const TABS: [Tab, ...Tab[]] = [
  {
    id: 'tools',
    label: t('Tools'),
    count: ({ counts }) => counts.tools,
    needsCatalog: true,
    Content: () => <CatalogTab tab="tools" />,
  },
  {
    id: 'resources',
    label: t('Resources'),
    count: ({ counts: { resources, templates } }) =>
      resources === undefined ? templates : resources + (templates ?? 0),
    needsCatalog: true,
    Content: () => <CatalogTab tab="resources" />,
  },
  {
    id: 'prompts',
    label: t('Prompts'),
    count: ({ counts }) => counts.prompts,
    needsCatalog: true,
    Content: () => <CatalogTab tab="prompts" />,
  },
  {
    id: 'handshake',
    label: t('Handshake'),
    Content: lazyExport(() => import('../features/handshake/handshake-tab.tsx'), 'HandshakeTab'),
  },
  {
    id: 'findings',
    label: t('Findings'),
    badge: <FindingsCount />,
    Content: lazyExport(() => import('../features/findings/findings-tab.tsx'), 'FindingsTab'),
  },
  {
    id: 'changes',
    label: t('Changes'),
    advanced: {
      icon: GitCompareArrows,
      purpose: t('Changes to tools, resources and prompts, and which can break clients'),
    },
    Content: lazyExport(() => import('../features/diff/changes-tab.tsx'), 'ChangesTab'),
  },
  {
    id: 'timing',
    label: t('Timing'),
    advanced: { icon: Timer, purpose: t('How long each tool takes') },
    Content: lazyExport(() => import('../features/timing/timing-tab.tsx'), 'TimingTab'),
  },
  {
    id: 'breakpoints',
    label: t('Breakpoints'),
    advanced: { icon: CirclePause, purpose: t('Pause, edit or drop a message before it arrives') },
    badge: <BreakpointCount />,
    needsBreakpoints: true,
    Content: lazyExport(() => import('../features/breakpoints/breakpoints-tab.tsx'), 'BreakpointsTab'),
  },
  {
    id: 'saved',
    label: t('Saved'),
    advanced: { icon: Bookmark, purpose: t('Calls to run again, here or in CI') },
    needsProxy: true,
    Content: lazyExport(() => import('../features/saved/saved-tab.tsx'), 'SavedTab'),
  },
  {
    id: 'exercise',
    label: t('Exercise'),
    advanced: { icon: FlaskConical, purpose: t('Try a tool with boundary and wrong arguments') },
    needsProxy: true,
    needsCatalog: true,
    Content: lazyExport(() => import('../features/exercise/exercise-tab.tsx'), 'ExerciseTab'),
  },
];

export function useTabs(): Tab[] {
  const isExported = useBackend((state) => state.isExported);
  const supportsBreakpoints = useSessionValue(({ breakpoints }) => breakpoints !== undefined);
  return TABS.filter(
    ({ needsProxy, needsBreakpoints }) => !(needsProxy && isExported) && (supportsBreakpoints || !needsBreakpoints),
  );
}

/** The tab in the URL, else the first that the server declares. */
export function useTab(): Tab {
  const named = useRoute((route) => route.tab);
  const declared = useSessionValue(({ overview }) => TABS.find(({ id }) => overview.capabilities.includes(id))?.id);
  return useTabs().find(({ id }) => id === (named ?? declared)) ?? TABS[0];
}
