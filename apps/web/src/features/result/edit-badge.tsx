import { t } from '@mcp-inspect/i18n/translate';
import type { Row } from '@mcp-inspect/trace';
import { Badge } from '../../ui/badge.tsx';

/** Marks a call whose request or reply the user wrote at a breakpoint. */
export function EditBadge({ row: { intervention } }: { row: Row }) {
  if (intervention !== 'edit' && intervention !== 'answer') return null;
  const title = intervention === 'edit' ? t('edited at a breakpoint') : t('answered by hand');
  return (
    <Badge tone="warn" title={title}>
      {intervention === 'edit' ? t('edited') : t('by hand')}
    </Badge>
  );
}
