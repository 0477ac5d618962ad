import type { FileState, SkillSummary } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { Badge, type Tone } from '../../ui/badge.tsx';

const STATES: Record<FileState, { tone: Tone; label: string; title: string }> = {
  verified: { tone: 'ok', label: t('verified'), title: t('The file that was read matches the manifest.') },
  differs: { tone: 'bad', label: t('differs'), title: t('Its digest, size or front matter is not as listed.') },
  unreadable: { tone: 'bad', label: t('unreadable'), title: t('The server did not send the file.') },
  unlisted: {
    tone: 'bad',
    label: t('not in manifest'),
    title: t('The folder has this file, but the manifest does not.'),
  },
  unverifiable: { tone: 'warn', label: t('no digest'), title: t('There is no valid digest and size to compare with.') },
  'not-checked': {
    tone: 'neutral',
    label: t('not checked'),
    title: t('Select the file, or click Verify, to check it.'),
  },
};

export function FileStateBadge({ state }: { state: FileState }) {
  const { tone, label, title } = STATES[state];
  return (
    <Badge tone={tone} title={title}>
      {label}
    </Badge>
  );
}

/** The states of the files of some skills, as one line. */
export function describeStates(skills: SkillSummary[]): string {
  const count = (...wanted: FileState[]) =>
    skills.reduce((sum, { states }) => wanted.reduce((total, state) => total + (states[state] ?? 0), sum), 0);
  const [verified, failed] = [count('verified'), count('differs', 'unreadable', 'unlisted')];
  const [unverifiable, unchecked] = [count('unverifiable'), count('not-checked')];
  return [
    failed > 0 && t('{failed, number} failed', { failed }),
    verified > 0 && t('{verified, number} verified', { verified }),
    unchecked > 0 && t('{unchecked, number} not checked', { unchecked }),
    unverifiable > 0 && t('{unverifiable, number} with no digest', { unverifiable }),
  ]
    .filter(Boolean)
    .join(' · ');
}
