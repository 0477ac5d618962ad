// The values in a call's params that should come from an earlier call or from the environment.
import { stringAt, typeOf } from '@mcp-inspect/json/slices';
import { isSecretName } from '@mcp-inspect/protocol/mask';
import { isIdentifier, keyOf, type NamedLeaf, unused } from './leaves.ts';
import { isSameScalar } from './match.ts';
import { asText, ENV, mapLeaves, type Values } from './references.ts';

/** Of JSON text: a shorter value equals another, or stands inside it, by chance. */
const DISTINCTIVE = { captured: 6, secret: 10 };
/** They look like the names of secrets, and seldom are. */
const HARMLESS = /^key$|page|next/i;

const variableName = (key: string) =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/\W+|^(?=\d)/g, '_')
    .toUpperCase();

function holds(value: string, name: string, known: string): boolean {
  if (!name.startsWith(ENV)) return isSameScalar(known, value);
  if (known === '""' || !isSecretName(name.slice(ENV.length))) return false;
  return (
    known === value ||
    (known.length >= DISTINCTIVE.secret && typeOf(value) === 'string' && asText(value).includes(asText(known)))
  );
}

/** A text under a secret's name, or such parameters of an address in it. */
function secretsIn(key: string, text: string): [key: string, secret: string][] {
  if (isSecretName(key)) return text ? [[key, text]] : [];
  const pairs = [...text.matchAll(/[?&]([\w-]{1,60})=([^&#\s]{4,})/g)];
  return pairs.flatMap(([, name = '', secret = '']) => (isSecretName(name) ? [[name, secret]] : []));
}

export function referencesOf(params: string | undefined, known: Values): NamedLeaf[] {
  const found: NamedLeaf[] = [];
  const latestFirst = [...known].reverse();
  mapLeaves(params ?? '{}', (value, path) => {
    if ((path.length === 1 && path[0] === 'name') || !['string', 'number'].includes(typeOf(value))) return value;
    const [name, held] = latestFirst.find((entry) => holds(value, ...entry)) ?? [];
    if (name && held) {
      const chosen = name.startsWith(ENV) || isIdentifier(path) || held.length >= DISTINCTIVE.captured;
      found.push({ path, value: held, name, chosen });
      return value;
    }
    for (const [key, text] of secretsIn(keyOf(path), stringAt(value, []) ?? '')) {
      const secret = text === asText(value) ? value : JSON.stringify(text);
      const isTaken = (each: string) =>
        known.has(each) || found.some((one) => one.name === each && one.value !== secret);
      found.push({
        path,
        value: secret,
        name: unused(ENV + variableName(key), isTaken, '_'),
        chosen: !HARMLESS.test(key),
      });
    }
    return value;
  });
  return found;
}
