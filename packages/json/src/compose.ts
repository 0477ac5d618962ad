// Builds JSON by joining pieces of JSON text. Nothing is parsed, so JavaScript cannot round any number.
import { membersOf } from './slices.ts';

type OptionalMember = readonly [key: string, valueText: string | undefined];

/** Members whose value is undefined are left out. */
export function objectText(members: Iterable<OptionalMember> | Record<string, string | undefined>): string {
  const entries = Symbol.iterator in members ? (members as Iterable<OptionalMember>) : Object.entries(members);
  const parts = [];
  for (const [key, value] of entries) if (value !== undefined) parts.push(`${JSON.stringify(key)}:${value}`);
  return `{${parts.join(',')}}`;
}

export const arrayText = (items: readonly string[]): string => `[${items.join(',')}]`;

/** Replaces a member, or adds it at the end if it is missing. If `valueText` is undefined, removes the member. */
export function withMember(text: string | undefined, key: string, valueText: string | undefined): string {
  const members = membersOf(text);
  if (!members.some(([name]) => name === key)) return objectText([...members, [key, valueText]]);
  return objectText(members.map(([name, value]) => [name, name === key ? valueText : value] as const));
}

/** Adds the members that the object lacks. */
export function withDefaults(text: string | undefined, defaults: Record<string, string | undefined>): string {
  const members = membersOf(text);
  const missing = Object.entries(defaults).filter(([key]) => !members.some(([name]) => name === key));
  return objectText([...members, ...missing]);
}
