import type { Leaf, Proposal, Reference } from '@mcp-inspect/calls';
import { ENV } from '@mcp-inspect/calls';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { formatPath, toPointer } from '@mcp-inspect/json';
import type { ReactNode } from 'react';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { AssertionRows } from './assertion-rows.tsx';
import { useOtherConnectionText } from './other-connection.tsx';

const MAX_WARNINGS = 3;
const OUTCOMES = ['success', 'refusal', 'tool error', 'error'] as const;
const OUTCOME_LABELS = {
  success: t('success'),
  refusal: t('any refusal'),
  'tool error': t('tool error'),
  error: t('error'),
};

/** Leaves out the prefix that all paths share, such as `structuredContent`. */
const shortPath = ({ path }: Leaf) =>
  formatPath(path.slice(path[2] === 'text' && path[1] === 0 ? 3 : 1)) || formatPath(path);

const hasSamePath = (one: Pick<Leaf, 'path'>, other: Leaf) => toPointer(one.path) === toPointer(other.path);

interface ChoicesProps<Item> {
  legend: string;
  items: Item[];
  describe(item: Item): ReactNode;
  onChange(items: Item[], changed: number): void;
}

/** A checkbox for each optional part of a proposal. */
function Choices<Item extends Leaf>({ legend, items, describe, onChange }: ChoicesProps<Item>) {
  if (items.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{legend}</legend>
      <div className="max-h-44 overflow-y-auto rounded-md border py-0.5">
        {items.map((item, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a result may repeat a key, and the list never changes
          <label key={at} className="flex min-h-6 items-center gap-2 px-2 font-mono text-xs hover:bg-hover">
            <input
              type="checkbox"
              checked={item.chosen}
              onChange={() => onChange(items.with(at, { ...item, chosen: !item.chosen }), at)}
            />
            <span className="line-clamp-2 wrap-anywhere">{describe(item)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ProposalFormProps {
  /** The proposal before any edit. */
  proposed: Proposal;
  proposal: Proposal;
  onChange(proposal: Proposal): void;
}

export function ProposalForm({ proposed, proposal, onChange }: ProposalFormProps) {
  const set = (change: Partial<Proposal>) => onChange({ ...proposal, ...change });
  const otherConnectionText = useOtherConnectionText(proposal.session);
  const variables = new Set(
    proposal.references
      .filter(({ name, chosen }) => chosen && name.startsWith(ENV))
      .map(({ name }) => name.slice(ENV.length)),
  );

  // The proposed expectations come from the actual reply, so clear them when the user expects another outcome.
  function setOutcome(outcome: Proposal['outcome']) {
    const { contains, fields, captures, assertions } =
      outcome === proposed.outcome ? proposed : { contains: '', fields: [], captures: [], assertions: [] };
    set({ outcome, contains, fields, captures, assertions });
  }

  // An argument can come from only one earlier call, so checking a reference unchecks the others for that argument.
  function setReferences(references: Reference[], changed: number) {
    const picked = references[changed] as Reference;
    const conflictsWithPicked = (each: Reference) =>
      each !== picked && !each.isPart && !picked.isPart && each.call && picked.call && hasSamePath(each, picked);
    set({ references: references.map((each) => (conflictsWithPicked(each) ? { ...each, chosen: false } : each)) });
  }

  const warnings = proposal.warnings.filter(
    (warning) => !proposal.references.some((each) => each.chosen && hasSamePath(warning, each)),
  );

  return (
    <>
      <Labelled label={t('Name')}>
        {(control) => (
          <input
            {...control}
            // biome-ignore lint/a11y/noAutofocus: it appears in a dialog that has just opened
            autoFocus
            className="field"
            value={proposal.name}
            onFocus={(event) => event.target.select()}
            onChange={(event) => set({ name: event.target.value })}
          />
        )}
      </Labelled>
      <div className="flex flex-wrap items-center justify-between gap-1">
        <span className="font-medium">{t('Expect')}</span>
        <Segmented
          label={t('Expected outcome')}
          options={OUTCOMES.filter((each) => each !== 'tool error' || proposal.method === 'tools/call')}
          labels={OUTCOME_LABELS}
          value={proposal.outcome}
          onChange={setOutcome}
        />
      </div>
      <Labelled
        label={t('Text contains')}
        hint={
          proposal.hasReply
            ? undefined
            : t('There is no result to take expectations from. Type some text, or run the call first.')
        }
      >
        {(control) => (
          <input
            {...control}
            className="field font-mono text-xs"
            placeholder={t('any text')}
            value={proposal.contains}
            onChange={(event) => set({ contains: event.target.value })}
          />
        )}
      </Labelled>
      <Labelled label={t('Reply does not contain')}>
        {(control) => (
          <input
            {...control}
            className="field font-mono text-xs"
            placeholder={t('such as @, for no email address')}
            value={proposal.notContains}
            onChange={(event) => set({ notContains: event.target.value })}
          />
        )}
      </Labelled>
      <Choices
        legend={t('Must stay the same')}
        items={proposal.fields}
        onChange={(fields) => set({ fields })}
        describe={(leaf) => (
          <>
            {shortPath(leaf)} <span className="text-muted">= {leaf.value}</span>
          </>
        )}
      />
      <AssertionRows
        assertions={proposal.assertions}
        pointers={proposal.pointers}
        onChange={(assertions) => set({ assertions })}
      />
      <Choices
        legend={t('Capture for later calls')}
        items={proposal.captures}
        onChange={(captures) => set({ captures })}
        describe={(leaf) => (
          <>
            {`\${${leaf.name}}`} <span className="text-muted">{t('from {source}', { source: shortPath(leaf) })}</span>
          </>
        )}
      />
      {warnings.length > 0 && proposal.outcome === 'success' && (
        <Notice tone="warn">
          {warnings.slice(0, MAX_WARNINGS).map(({ path, message }) => (
            <p key={toPointer(path)}>{translate(message)}</p>
          ))}
        </Notice>
      )}
      <Choices
        legend={t('Take from an earlier call or the environment')}
        items={proposal.references}
        onChange={setReferences}
        describe={(leaf) => (
          <>
            {shortPath(leaf)}{' '}
            <span className="text-muted">
              {leaf.call
                ? t('from {source} of “{call}”', { source: `\${${leaf.name}}`, call: leaf.call })
                : t('from {source}', { source: `\${${leaf.name}}` })}
            </span>
          </>
        )}
      />
      <div className="space-y-1">
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            checked={proposal.session !== undefined}
            onChange={({ target }) => set({ session: target.checked ? 'second' : undefined })}
          />
          {t('Send on a second connection')}
        </label>
        {otherConnectionText && <p className="text-xs text-muted">{otherConnectionText}</p>}
      </div>
      {proposal.answers.length > 0 && (
        <p className="text-xs text-muted">
          {t(
            '{count, plural, one {The answer to the server’s question is} other {The answers to the server’s # questions are}} saved too, and will be sent without asking.',
            { count: proposal.answers.length },
          )}
        </p>
      )}
      {variables.size > 0 && (
        <p className="text-xs text-muted">
          {t(
            'The file will hold no value for {names}. Set {count, plural, one {it} other {them}} in the environment before you next start mcp-inspect.',
            { names: [...variables], count: variables.size },
          )}
        </p>
      )}
    </>
  );
}
