import { t, translate } from '@mcp-inspect/i18n/translate';
import type { Side } from '@mcp-inspect/protocol';
import {
  describeRowNote,
  type EntrySummary,
  type Row,
  type StatusAlias,
  statusAlias,
  rowTitle as titleOfRow,
} from '@mcp-inspect/trace';
import { STATUS_LABELS, STATUS_TONES, type Tone } from '../../ui/badge.tsx';

const ALIAS_LABELS: Record<StatusAlias, string> = {
  held: t('held'),
  open: t('open'),
  declined: t('declined'),
  'no reply': t('no reply'),
};

export function statusOf(row: Row): { text: string; tone: Tone } | undefined {
  const alias = statusAlias(row);
  if (alias) return { text: ALIAS_LABELS[alias], tone: alias === 'held' ? 'warn' : 'neutral' };
  return row.status && { text: STATUS_LABELS[row.status], tone: STATUS_TONES[row.status] };
}

export const rowTitle = (row: Row): string => translate(titleOfRow(row));

const EVENT_TITLES: Partial<Record<EntrySummary['type'], string>> = {
  'http-request': t('HTTP request'),
  'http-response': t('HTTP response'),
  'http-body': t('HTTP body'),
  'http-error': t('HTTP failure'),
  'model-request': t('HTTP request'),
  'model-response': t('HTTP response'),
  'model-body': t('HTTP body'),
  'model-retry': t('retry'),
  'model-end': t('end'),
  abandon: t('gave up'),
  hold: t('held'),
  release: t('released'),
};

const KIND_TITLES: Record<string, string> = {
  request: t('request'),
  response: t('response'),
  notification: t('notification'),
};

export const entryTitle = (entry: EntrySummary): string =>
  EVENT_TITLES[entry.type] ?? entry.method ?? KIND_TITLES[entry.kind ?? ''] ?? entry.kind ?? entry.type;

export function senderOf({ type, from }: EntrySummary): Side | undefined {
  if (type === 'http-request' || type === 'model-request') return 'client';
  return ['http-response', 'http-body', 'stdout', 'stderr'].includes(type) ? 'server' : from;
}

/** Explains a row whose own text could confuse or worry the user. */
export function rowNote(row: Row): { brief: string; full: string } | undefined {
  const note = describeRowNote(row);
  return note && { brief: translate(note.brief), full: translate(note.full) };
}
