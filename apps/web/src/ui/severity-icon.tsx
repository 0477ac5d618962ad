import type { Severity } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { CircleAlert, Lightbulb, TriangleAlert } from 'lucide-react';
import { memo } from 'react';

const STYLES = {
  error: { Icon: CircleAlert, colour: 'text-bad', label: t('error') },
  warning: { Icon: TriangleAlert, colour: 'text-warn', label: t('warning') },
  hint: { Icon: Lightbulb, colour: 'text-muted', label: t('hint') },
};

export const SeverityIcon = memo(function SeverityIcon({
  severity,
  className = '',
}: {
  severity: Severity;
  className?: string;
}) {
  const { Icon, colour, label } = STYLES[severity];
  return <Icon size={13} role="img" aria-label={label} className={`shrink-0 ${colour} ${className}`} />;
});
