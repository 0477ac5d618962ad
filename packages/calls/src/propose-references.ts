// The values in a call's params that should come from an earlier call or from the environment.
import { stringAt, typeOf } from '@mcp-inspect/json';
import { isSecretName } from '@mcp-inspect/protocol';
import { isIdentifier, keyOf, type NamedLeaf, uniqueName } from './leaves.ts';
import { isSameScalar } from './match.ts';
import { asText, ENV, mapLeaves, type Values } from './references.ts';

/** Minimum lengths of JSON text. A shorter value may match another by chance. */
const MIN_MATCH_LENGTH = { captured: 6, secret: 10 };
/** They look like the names of secrets, and seldom are. */
const RARELY_SECRET = /^key$|page|next/i;

const variableName = (key: string) =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/\W+|^(?=\d)/g, '_')
    .toUpperCase();

function matchesKnownValue(value: string, name: string, known: string): boolean {
  if (!name.startsWith(ENV)) return isSameScalar(known, value);
  if (known === '""' || !isSecretName(name.slice(ENV.length))) return false;
  return (
    known === value ||
    (known.length >= MIN_MATCH_LENGTH.secret && typeOf(value) === 'string' && asText(value).includes(asText(known)))
  );
}

/** The whole text if its key looks secret; otherwise any URL parameters in it whose names do. */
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
    const [name, held] = latestFirst.find((entry) => matchesKnownValue(value, ...entry)) ?? [];
    if (name && held) {
      const chosen = name.startsWith(ENV) || isIdentifier(path) || held.length >= MIN_MATCH_LENGTH.captured;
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
        name: uniqueName(ENV + variableName(key), isTaken, '_'),
        chosen: !RARELY_SECRET.test(key),
      });
    }
    return value;
  });
  return found;
}
