import { t } from '@mcp-inspect/i18n/translate';
import { startOf } from '@mcp-inspect/json';
import { useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { ColouredJson } from '../../ui/coloured-json.tsx';
import { CopyButton } from '../../ui/copy.tsx';
import { PAGE_LENGTH } from '../result/large-value.tsx';

const FIRST_LENGTH = 1500;

/** Text to or from a model, character for character. */
export function ModelText({ text, isJson, whenEmpty }: { text: string; isJson?: boolean; whenEmpty?: string }) {
  const [limit, setLimit] = useState(FIRST_LENGTH);
  if (!text) return <p className="text-xs/7 text-muted">{whenEmpty}</p>;
  const shown = startOf(text, limit);
  const left = text.length - shown.length;
  return (
    <div className="flex items-start">
      <div className="min-w-0 flex-1 py-1">
        <pre className="wire">{isJson && left === 0 ? <ColouredJson text={shown} /> : shown}</pre>
        {left > 0 && (
          <Button variant="quiet" data-repeatable onClick={() => setLimit(limit + PAGE_LENGTH)}>
            {t('Show more ({left, plural, one {# character} other {# characters}} left)', { left })}
          </Button>
        )}
      </div>
      <CopyButton text={text} />
    </div>
  );
}
