import { t } from '@mcp-inspect/i18n/translate';
import { compact, membersOf, typeOf } from '@mcp-inspect/json';
import type { Side } from '@mcp-inspect/protocol';
import { Check, Minus } from 'lucide-react';

const DESCRIPTIONS: Record<Side, Map<string, string>> = {
  client: new Map([
    ['elicitation', t('The server may ask the user questions')],
    ['sampling', t('The server may ask for a model’s reply')],
    ['roots', t('The server may ask which folders to work in')],
  ]),
  server: new Map([
    ['tools', t('Functions that a model can call')],
    ['resources', t('Data to read by URI')],
    ['prompts', t('Message templates for the user')],
    ['completions', t('Suggestions for arguments')],
    ['logging', t('Log messages to the client')],
  ]),
};

/** Formats `{"listChanged":true,"form":{}}` as "listChanged, form". Other values are shown as JSON. */
function describeOptions(text: string): string {
  if (typeOf(text) !== 'object') return compact(text);
  const options = membersOf(compact(text));
  return options.map(([name, value]) => (value === 'true' || value === '{}' ? name : `${name}: ${value}`)).join(', ');
}

export function Capabilities({ side, text }: { side: Side; text?: string }) {
  const declared = new Map(membersOf(text));
  const names = new Set([...declared.keys(), ...DESCRIPTIONS[side].keys()]);
  return (
    <div className="min-w-0">
      <p className="mb-1 text-xs text-muted">
        {side === 'client' ? t('The client declared') : t('The server declared')}
      </p>
      {text === undefined ? (
        <p className="text-xs text-muted">{t('Nothing so far')}</p>
      ) : (
        <ul
          aria-label={side === 'client' ? t('Capabilities of the client') : t('Capabilities of the server')}
          className="text-xs/5"
        >
          {[...names].map((name) => {
            const options = declared.get(name);
            const Icon = options ? Check : Minus;
            return (
              <li key={name} title={DESCRIPTIONS[side].get(name)} className="flex gap-1.5 wrap-anywhere">
                <Icon size={12} className={`mt-1 shrink-0 ${options ? 'text-ok' : 'text-muted'}`} aria-hidden />
                <span>
                  <span className={`mr-1 font-mono ${options ? '' : 'text-muted'}`}>{name}</span>{' '}
                  <span className="text-muted">{options ? describeOptions(options) : t('not declared')}</span>
                </span>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}
