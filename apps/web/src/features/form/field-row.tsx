// biome-ignore-all lint/suspicious/noImportCycles: fields nest, so a row and its controls render each other

import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { clip, formatPath } from '@mcp-inspect/json';
import { constraintsOf, stringKeyword, typeName } from '@mcp-inspect/schema';
import { Trash2 } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import { FormContext } from './control.ts';
import { SmallButton } from './small-button.tsx';
import { StateButtons } from './state-buttons.tsx';
import { type FieldProps, useField } from './use-field.tsx';

const COLLAPSED_LENGTH = 140;

function Description({ text }: { text: string }) {
  const [isExpanded, setExpanded] = useState(false);
  const isLong = text.length > COLLAPSED_LENGTH + 30;
  return (
    <p className={`text-xs wrap-anywhere ${isExpanded ? 'whitespace-pre-wrap' : ''}`}>
      {isLong && !isExpanded ? clip(text, COLLAPSED_LENGTH) : text}{' '}
      {isLong && (
        <button type="button" className="link" aria-expanded={isExpanded} onClick={() => setExpanded(!isExpanded)}>
          {isExpanded ? 'less' : 'more'}
        </button>
      )}
    </p>
  );
}

interface FieldRowProps extends FieldProps {
  /** Shown instead of the label: an item's index, or the key of a map's entry. */
  customLabel?: ReactNode;
  onRemove?(): void;
}

const normalizeName = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');

/** The title and description. A title that only repeats the name is left out. Pydantic generates such titles. */
function descriptionOf({ name, field }: FieldProps): string {
  const title = stringKeyword({ parts: field.parts.slice(0, 1) }, 'title');
  const showsTitle = title && field.kind !== 'object' && normalizeName(title) !== normalizeName(name);
  return [showsTitle && title, stringKeyword(field, 'description')].filter(Boolean).join(': ');
}

export function FieldRow({ customLabel, onRemove, ...props }: FieldRowProps) {
  const { name, field, required, path } = props;
  const { Control, control, picker, isJson } = useField(props);
  const { id, 'aria-describedby': aboutId } = control.input;
  const nests = !isJson && (control.field.kind === 'object' || control.field.kind === 'array');
  const warnings = use(FormContext)
    .violations.filter(
      (each) => (!nests || each.path.length === path.length) && path.every((step, at) => step === each.path[at]),
    )
    .map((each) => [formatPath(each.path.slice(path.length)), translate(each.message)].filter(Boolean).join(': '));
  const hints = [!picker && typeName(control.field), ...constraintsOf(control.field).map(translate)]
    .filter(Boolean)
    .join(' · ');
  const about = customLabel ? '' : descriptionOf(props) || (picker && stringKeyword(control.field, 'description'));

  const buttons = (
    <div className="ml-auto flex shrink-0 items-center self-start">
      <StateButtons {...control} canLeaveOut={!customLabel} />
      {onRemove && (
        <SmallButton
          aria-label={t('Remove')}
          title={t('Remove')}
          aria-describedby={aboutId}
          icon={Trash2}
          onClick={onRemove}
        />
      )}
    </div>
  );
  const warning = warnings.length > 0 && (
    <p className="mt-0.5 text-xs wrap-anywhere text-warn">{joinSentences(...warnings)}</p>
  );

  if (customLabel && !nests)
    return (
      <div data-field={formatPath(path)} className="flex flex-wrap items-start gap-1.5">
        {customLabel}
        {picker && <div className="flex h-7 items-center">{picker}</div>}
        <div className="min-w-24 flex-1" title={hints}>
          <Control {...control} />
          <div id={aboutId}>
            <span hidden>{`${name} ${hints}`}</span>
            {warning}
          </div>
        </div>
        <div className="pt-0.5">{buttons}</div>
      </div>
    );

  // A constant, such as a union's discriminator, has only one value, so it needs no control.
  const [constant, other] = control.field.choices;
  const isConstant =
    required && !isJson && !other && !control.field.nullable && constant && control.node.kind === 'json';
  const Label = nests || isJson || isConstant ? 'span' : 'label';
  return (
    <div data-field={formatPath(path)} {...(nests && { role: 'group', 'aria-label': name })}>
      <div className="group/line flex min-h-6 items-center gap-1.5">
        <div id={aboutId} className="flex min-w-0 flex-wrap items-center gap-x-2 py-0.5">
          {customLabel ?? (
            <span className="font-mono text-xs font-semibold wrap-anywhere">
              <Label htmlFor={Label === 'label' ? id : undefined}>{name === '' ? '""' : name}</Label>
              {required && (
                <span title={t('Required')} className="ml-0.5 text-bad">
                  *
                </span>
              )}
            </span>
          )}
          {picker}
          {isConstant ? (
            <span className="wire">= {constant.text}</span>
          ) : (
            <span className="text-xs wrap-anywhere text-muted">{hints}</span>
          )}
          {about && <Description text={about} />}
          {warnings.length > 0 && <span className="text-xs wrap-anywhere text-warn">{joinSentences(...warnings)}</span>}
        </div>
        {buttons}
      </div>
      {!isConstant && <Control key={field.branches.indexOf(control.field)} {...control} />}
    </div>
  );
}
