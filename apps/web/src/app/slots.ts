import type { Slots } from '../data/slots.ts';
import { EntryList } from '../features/catalog/entry-list.tsx';
import { ListProblem } from '../features/catalog/list-problem.tsx';
import { ExerciseButton } from '../features/exercise/exercise-button.tsx';
import { FindingMark } from '../features/findings/marks.tsx';
import { SaveCallButton } from '../features/saved/save-call-button.tsx';
import { ExportButton } from '../features/traces/export-button.tsx';
import { lazyWithSuspense } from '../ui/lazy-export.ts';

export const SLOTS: Slots = {
  AppView: lazyWithSuspense(() => import('../features/apps/app-view.tsx'), 'AppView'),
  RerunBar: lazyWithSuspense(() => import('./rerun-bar.tsx'), 'RerunBar'),
  CallOutput: lazyWithSuspense(() => import('../features/output/call-output.tsx'), 'CallOutput'),
  ChatLinks: lazyWithSuspense(() => import('../features/chat/chat-links.tsx'), 'ChatLinks'),
  EntryList,
  ListProblem,
  ExerciseButton,
  ExportButton,
  FindingMark,
  FindingNotes: lazyWithSuspense(() => import('../features/findings/finding-notes.tsx'), 'FindingNotes'),
  ModelView: lazyWithSuspense(() => import('../features/findings/model-view.tsx'), 'ModelView'),
  OwnSessionButton: lazyWithSuspense(() => import('../features/taps/own-session-button.tsx'), 'OwnSessionButton'),
  PastSessions: lazyWithSuspense(() => import('../features/traces/past-sessions.tsx'), 'PastSessions'),
  ResultDiff: lazyWithSuspense(() => import('../features/diff/result-diff.tsx'), 'ResultDiff'),
  RowStack: lazyWithSuspense(() => import('../features/output/call-output.tsx'), 'RowStack'),
  SaveCallButton,
  SaveCaseButton: import.meta.env.IS_VIEWER
    ? () => null
    : lazyWithSuspense(() => import('../features/evals/save-case-button.tsx'), 'SaveCaseButton'),
  Transcript: lazyWithSuspense(() => import('../features/chat/transcript.tsx'), 'Transcript'),
};
