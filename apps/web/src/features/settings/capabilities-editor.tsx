import { t } from '@mcp-inspect/i18n/translate';
import { compact, describeSyntaxProblem, findSyntaxProblem, indent, typeOf } from '@mcp-inspect/json';
import { defaultCapabilities } from '@mcp-inspect/protocol';
import { Labelled } from '../../ui/labelled.tsx';

const PRESETS: [label: string, capabilities: string | undefined][] = [
  [t('Everything'), undefined],
  [t('No sampling'), '{"roots":{"listChanged":true},"elicitation":{"form":{},"url":{}}}'],
  [t('Forms only'), '{"elicitation":{}}'],
  [t('Roots only'), '{"roots":{}}'],
  [t('Nothing'), '{}'],
];

export function capabilitiesProblem(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const problem = findSyntaxProblem(text);
  if (problem) return t('Not JSON: {problem}.', { problem: describeSyntaxProblem(problem) });
  return typeOf(text) === 'object' ? undefined : t('Capabilities must be a JSON object.');
}

interface CapabilitiesEditorProps {
  /** The capabilities as JSON. If undefined, the client declares every capability of the revision. */
  text: string | undefined;
  revision: string;
  apps: boolean | undefined;
  onChange(text: string | undefined): void;
}

export function CapabilitiesEditor({ text, revision, apps, onChange }: CapabilitiesEditorProps) {
  const problem = capabilitiesProblem(text);
  return (
    <Labelled
      label={t('Capabilities')}
      error={problem}
      hint={t('Declare fewer capabilities to test how the server works with a simpler host.')}
    >
      {(control) => (
        <>
          <fieldset aria-label={t('Presets')} className="mb-0.5 flex flex-wrap gap-1.5">
            {PRESETS.map(([label, preset]) => (
              <button
                key={preset ?? 'all'}
                type="button"
                aria-pressed={!problem && preset === (text && compact(text))}
                onClick={() => onChange(preset && indent(preset))}
                className="h-6 rounded-full border border-edge px-2.5 text-xs font-medium hover:bg-hover aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
              >
                {label}
              </button>
            ))}
          </fieldset>
          <textarea
            {...control}
            rows={7}
            spellCheck={false}
            value={text ?? indent(defaultCapabilities(revision, { apps }))}
            onChange={(event) => onChange(event.target.value)}
            className="field py-1 font-mono text-xs/4.5"
          />
        </>
      )}
    </Labelled>
  );
}
