// From a tool's input schema to a bounded list of cases. The same schema and options always give the same list.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import {
  arrayText,
  clip,
  compact,
  formatPath,
  itemsOf,
  type JsonPath,
  objectText,
  sliceAt,
  typeOf,
  withMember,
} from '@mcp-inspect/json';
import {
  branchesOf,
  type Field,
  isDefinite,
  itemFieldAt,
  propertiesOf,
  rootField,
  TOO_SLOW,
  type Violation,
} from '@mcp-inspect/schema';
import { exampleFor, exampleOfField } from '@mcp-inspect/schema/example';
import { describeViolation } from '../violations.ts';
import type { CaseOptions } from './options.ts';
import { type Group, type Random, type Trial, trialsOf } from './values.ts';

export interface Case {
  group: Group;
  label: Translatable;
  /** Exact JSON. */
  arguments: string;
  /** How the arguments break the schema, if they do. */
  violation?: Translatable;
  /** Many servers accept this kind of violation on purpose, so accepting it is only a warning. */
  oftenAccepted?: true;
  /** For arguments that are meant to be invalid: why the validator could not confirm it. */
  unchecked?: Translatable;
}

export const paramsOf = (tool: string, each: Case): string =>
  objectText({ name: JSON.stringify(tool), arguments: each.arguments });

/** One value in the arguments. `replace` returns the usual arguments with only that value replaced. */
interface ArgumentSlot {
  path: JsonPath;
  field: Field;
  required: boolean;
  usual: string;
  replace(value: string | undefined): string;
}

type Candidate = Omit<Trial, 'value'> & { make(): string };

const MAX_SLOTS = 200;
const MAX_DEPTH = 3;
const GROUPS: Group[] = ['normal', 'boundary', 'wrong'];

/** The Park-Miller random number generator. A small seed gives small first values, so those are skipped. */
function seeded(seed: number): Random {
  const modulus = 2 ** 31 - 1;
  let state = (seed % (modulus - 1)) + 1;
  const random = () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
  for (let draw = 0; draw < 3; draw++) random();
  return random;
}

function* slotsIn({ path, field: outer, usual, replace }: ArgumentSlot): Generator<ArgumentSlot> {
  const field = branchesOf(outer).find(({ kind }) => kind === typeOf(usual));
  const [item, ...rest] = itemsOf(usual);
  if (field?.kind === 'array' && item) {
    const replaceItem = (value = item) => replace(arrayText([value, ...rest]));
    yield { path: [...path, 0], field: itemFieldAt(field, 0), required: false, usual: item, replace: replaceItem };
  }
  if (field?.kind !== 'object') return;
  for (const [key, property] of propertiesOf(field)) {
    const value = sliceAt(usual, [key]) ?? exampleOfField(property.field, 2);
    if (value)
      yield {
        ...property,
        path: [...path, key],
        usual: value,
        replace: (next) => replace(withMember(usual, key, next)),
      };
  }
}

/** All slots, in breadth-first order. */
function allSlots(root: ArgumentSlot): ArgumentSlot[] {
  const slots = [root];
  for (const outer of slots) {
    if (outer.path.length >= MAX_DEPTH) break;
    for (const slot of slotsIn(outer)) if (slots.push(slot) > MAX_SLOTS) return slots.slice(1);
  }
  return slots.slice(1);
}

function wholeCandidates(usual: string, slots: ArgumentSlot[]): Candidate[] {
  const outermost = slots.filter(({ path }) => path.length === 1);
  const full = () => outermost.reduce((all, slot) => withMember(all, String(slot.path[0]), slot.usual), usual);
  return [
    { group: 'normal', label: msg('case.usual-arguments', 'usual arguments'), make: () => usual },
    {
      group: 'wrong',
      label: msg('case.the-arguments-as-one-string', 'the arguments as one string'),
      make: () => JSON.stringify(usual),
    },
    {
      group: 'wrong',
      label: msg('case.an-unknown-argument', 'an unknown argument'),
      make: () => withMember(usual, 'unknown_argument', '"example"'),
    },
    { group: 'boundary', label: msg('case.no-arguments', 'no arguments'), make: () => '{}' },
    { group: 'normal', label: msg('case.every-argument', 'every argument'), make: full },
  ];
}

export function generateCases(
  schema: string,
  { seed, most, usual: given }: CaseOptions,
  validate: (schema: string, value: string) => Violation[],
): Case[] {
  const random = seeded(seed);
  const usual = compact(given ?? exampleFor(schema));
  const slots = allSlots({
    path: [],
    field: rootField(schema),
    required: true,
    usual,
    replace: (value = '{}') => value,
  });
  const whole = wholeCandidates(usual, slots);
  const partial = slots.flatMap(({ path, field, usual: value, required, replace }) =>
    trialsOf(field, value, required, random).map((trial) => ({
      candidate: {
        ...trial,
        label: msg('case.at-path', '{path}: {label}', { path: clip(formatPath(path), 80), label: trial.label }),
        make: () => replace(trial.value),
      },
      // If there are too many cases, choose at random, but prefer missing arguments and less nested fields.
      rank: trial.value === undefined && path.length === 1 ? random() / 10 : random() * path.length,
    })),
  );
  const inOrder = [...whole, ...partial.map(({ candidate }) => candidate)];
  const byRank = [...whole, ...partial.toSorted((a, b) => a.rank - b.rank).map(({ candidate }) => candidate)];

  const chosen = new Map<Candidate, Case>();
  const seen = new Set<string>();
  // A schema that was too slow once is not tried again.
  let tooSlow: Violation[] | undefined;
  for (const candidate of byRank) {
    if (chosen.size >= most) break;
    const { group, label } = candidate;
    const text = candidate.make();
    if (seen.has(text)) continue;
    // Whatever the schema says, the protocol wants an object.
    const found: Violation[] =
      typeOf(text) !== 'object'
        ? [{ path: [], message: msg('exercise.not-an-object', 'Must be an object.') }]
        : (tooSlow ?? validate(schema, text));
    const uncheckedViolation = found.find(({ unchecked }) => unchecked);
    if (uncheckedViolation?.unchecked?.code === TOO_SLOW.code) tooSlow = [uncheckedViolation];
    const violations = found.filter(({ unchecked }) => !unchecked);
    const definite = violations.find(isDefinite);
    const violation = definite ?? violations[0];
    const contradictsGroup =
      group === 'normal' ? violation !== undefined : group === 'wrong' && !uncheckedViolation && !violation;
    if (contradictsGroup && !whole.includes(candidate)) continue;
    const oftenAccepted = violation && (candidate.oftenAccepted || !definite) ? true : undefined;
    seen.add(text);
    chosen.set(candidate, {
      group,
      label,
      arguments: text,
      violation: violation && describeViolation(violation, 'arguments'),
      oftenAccepted,
      unchecked:
        uncheckedViolation && group === 'wrong' ? describeViolation(uncheckedViolation, 'arguments') : undefined,
    });
  }
  const cases = inOrder.flatMap((candidate) => chosen.get(candidate) ?? []);
  return GROUPS.flatMap((group) => cases.filter((each) => each.group === group));
}
