// What the user has changed in the Save dialog. It comes back when the dialog is opened for the same call after a reload.
import { composeCall, type Leaf, type Proposal } from '@mcp-inspect/calls';
import { toPointer } from '@mcp-inspect/json';
import { useMemo } from 'react';
import { useDraft } from '../../data/drafts.ts';

type Fields = Pick<Proposal, 'name' | 'outcome' | 'contains' | 'notContains' | 'assertions' | 'session'>;

/** This shape is stored on disk. It is not the whole proposal, which holds the values of secrets. */
interface SaveDraft {
  /** The call as it was proposed, without its name. */
  of: string;
  form?: { fields: Fields; checked: string[] };
  /** The JSON, if the user edited that. */
  source?: string;
}

const LISTS = ['fields', 'captures', 'references'] as const;

const idOf = (list: string, { path, name }: Leaf & { name?: string }) => `${list} ${toPointer(path)} ${name ?? ''}`;

function formOf(proposal: Proposal): SaveDraft['form'] {
  const { name, outcome, contains, notContains, assertions, session } = proposal;
  const checked = LISTS.flatMap((list) => proposal[list].flatMap((leaf) => (leaf.chosen ? idOf(list, leaf) : [])));
  return { fields: { name, outcome, contains, notContains, assertions, session }, checked };
}

function withForm(proposed: Proposal, form: SaveDraft['form']): Proposal {
  if (!form) return proposed;
  const check = <Item extends Leaf>(list: string, items: Item[]) =>
    items.map((item) => ({ ...item, chosen: form.checked.includes(idOf(list, item)) }));
  // The fields and captures come from the actual reply, so they do not apply to another outcome.
  const isAsReplied = form.fields.outcome === proposed.outcome;
  return {
    ...proposed,
    ...form.fields,
    fields: isAsReplied ? check('fields', proposed.fields) : [],
    captures: isAsReplied ? check('captures', proposed.captures) : [],
    references: check('references', proposed.references),
  };
}

export function useSaveDraft(proposed: Proposal | undefined) {
  const [stored, setStored] = useDraft<SaveDraft>('save-call');
  const of = useMemo(() => (proposed ? composeCall({ ...proposed, name: '' }) : ''), [proposed]);
  const draft = stored?.of === of ? stored : undefined;
  const form = draft?.form;
  return {
    proposal: useMemo(() => proposed && withForm(proposed, form), [proposed, form]),
    typed: draft?.source,
    setProposal: (proposal: Proposal) => setStored({ ...draft, of, form: formOf(proposal) }),
    setTyped: (source: string | undefined) => setStored({ ...draft, of, source }),
    discard: () => draft && setStored(undefined),
  };
}
