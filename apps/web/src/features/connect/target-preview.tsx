import { t } from '@mcp-inspect/i18n/translate';
import type { Target } from '@mcp-inspect/protocol';
import { Badge } from '../../ui/badge.tsx';

const WORD_CLASSES = 'wire rounded border px-1.5';

/** Shows how the input was parsed: the URL and its transport, or the command and each argument. */
export function TargetPreview({ target }: { target: Target }) {
  if ('url' in target) {
    const transport = { http: 'Streamable HTTP', sse: 'HTTP+SSE', detect: t('Streamable HTTP, else HTTP+SSE') };
    return (
      <p className="flex flex-wrap items-center gap-1.5">
        <Badge tone="accent">{transport[target.transport ?? 'detect']}</Badge>
        <span className="wire">{target.url}</span>
      </p>
    );
  }
  const variables = Object.keys(target.env);
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <Badge tone="accent">{target.overHttp ? 'HTTP' : 'stdio'}</Badge>
      <ol aria-label={t('Parsed arguments')} className="flex flex-wrap gap-1 text-ink">
        <li className={`${WORD_CLASSES} border-edge bg-hover font-semibold`}>{target.command}</li>
        {target.args.map((arg, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: arguments may repeat
          <li key={index} className={`${WORD_CLASSES} bg-panel`}>
            {arg || <i className="text-muted">{t('empty')}</i>}
          </li>
        ))}
      </ol>
      {variables.length > 0 && <span>{t('with {names} set', { names: variables.join(', ') })}</span>}
    </div>
  );
}
