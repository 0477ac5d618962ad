import type { ConfigProblem } from '@mcp-inspect/config/problem';
import { CircleAlert, TriangleAlert } from 'lucide-react';

export function ConfigProblems({ problems, withLines }: { problems: ConfigProblem[]; withLines?: boolean }) {
  return problems.map(({ severity, message, fix, line }) => {
    const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
    return (
      <p key={message + line} className="flex gap-1.5 text-xs wrap-anywhere">
        <Icon
          size={12}
          role="img"
          aria-label={severity}
          className={`mt-0.5 shrink-0 ${severity === 'error' ? 'text-bad' : 'text-warn'}`}
        />
        <span>
          {withLines && line && `Line ${line}: `}
          {message} <span className="text-muted">{fix}</span>
        </span>
      </p>
    );
  });
}
