import { errorText } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { List } from 'lucide-react';
import { useState } from 'react';
import { call } from '../../data/backend.ts';
import { Button } from '../../ui/button.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice, Spinner } from '../../ui/notice.tsx';
import type { EndpointChoice } from './use-model-choice.ts';

const MAX_SHOWN = 200;

interface ModelNameFieldProps {
  /** Undefined while the address is incomplete. */
  endpoint?: EndpointChoice;
  typedKey: string;
  value: string;
  onChange(name: string): void;
}

type Listing = { isLoading?: true; models?: string[]; cause?: string; fix?: string };

/** A model's name, typed or picked from the endpoint's list. The list is fetched only on request. */
export function ModelNameField({ endpoint, typedKey, value, onChange }: ModelNameFieldProps) {
  const [{ isLoading, models, cause, fix }, setListing] = useState<Listing>({});
  const [filter, setFilter] = useState('');

  async function list() {
    if (!endpoint || isLoading) return;
    setListing({ isLoading: true });
    setFilter('');
    try {
      const { models, failure } = await call('listModels', { endpoint, key: typedKey.trim() || undefined });
      setListing(
        failure
          ? { cause: translate(failure.cause), fix: failure.fix && translate(failure.fix) }
          : { models: [...new Set(models)] },
      );
    } catch (problem) {
      setListing({ cause: translate(errorText(problem)) });
    }
  }

  function type(name: string) {
    setFilter(name.trim().toLowerCase());
    onChange(name);
  }

  const matches = models?.filter((name) => name.toLowerCase().includes(filter)) ?? [];
  const hint = models
    ? t(
        '{count, plural, =0 {The provider lists no models. Type a name.} one {The provider lists # model.} other {The provider lists # models. Type to filter them.}}',
        { count: models.length },
      )
    : t('Type its name, or ask the provider for a list. That also tests the address.');
  return (
    <div className="space-y-1.5">
      <Labelled label={t('Model name')} hint={hint}>
        {(control) => (
          <div className="flex gap-2">
            <input
              {...control}
              autoComplete="off"
              spellCheck={false}
              value={value}
              onChange={(event) => type(event.target.value)}
              className="field flex-1 font-mono text-xs"
            />
            <Button icon={isLoading ? undefined : List} disabled={!endpoint} aria-busy={isLoading} onClick={list}>
              {isLoading && <Spinner />}
              {t('List models')}
            </Button>
          </div>
        )}
      </Labelled>
      {matches.length > 0 && (
        <select
          aria-label={t('Listed models')}
          size={Math.max(2, Math.min(matches.length, 6))}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          className="field w-full p-1 font-mono text-xs"
        >
          {/* Without it, React would select the first name although the field holds another. */}
          {!matches.slice(0, MAX_SHOWN).includes(value) && <option hidden value={value} />}
          {matches.slice(0, MAX_SHOWN).map((name) => (
            <option key={name} value={name} className="rounded px-1.5 py-0.5">
              {name}
            </option>
          ))}
        </select>
      )}
      <div role="alert" className="empty:hidden">
        {cause && (
          <Notice tone="bad" title={cause}>
            {fix}
          </Notice>
        )}
      </div>
    </div>
  );
}
