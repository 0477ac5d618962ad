import type { Severity } from '@mcp-inspect/checks/finding';
import { CircleAlert, Lightbulb, TriangleAlert } from 'lucide-react';

const LOOKS = {
  error: { Icon: CircleAlert, colour: 'text-bad' },
  warning: { Icon: TriangleAlert, colour: 'text-warn' },
  hint: { Icon: Lightbulb, colour: 'text-muted' },
};

export function SeverityIcon({ severity, className = '' }: { severity: Severity; className?: string }) {
  const { Icon, colour } = LOOKS[severity];
  return <Icon size={13} role="img" aria-label={severity} className={`shrink-0 ${colour} ${className}`} />;
}
