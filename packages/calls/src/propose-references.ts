// The values in a call that should come from an earlier call, the environment or the working folder.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { formatPath, fromPointer, type JsonPath, stringAt, typeOf } from '@mcp-inspect/json';
import { isSecretName } from '@mcp-inspect/protocol';
import { entityNamesOf, GENERATED_ID, isGenerated, isIdentifier } from './ids.ts';
import { keyOf, type Leaf, type NamedLeaf, uniqueName } from './leaves.ts';
import { isSameScalar } from './match.ts';
import { asText, CWD, ENV, mapLeaves, type Values, wholeWord } from './references.ts';

/** A capture in the calls file, with every value that it has had in this session. */
export interface Captured {
  name: string;
  /** The name of the saved call. `tool` is the name of the tool that it calls. */
  call: string;
  tool: string;
  pointer: string;
  values: string[];
}

export interface Reference extends NamedLeaf {
  /** The saved call that captures the value. */
  call?: string;
  /** The value is a substring of the string at `path`. */
  isPart?: boolean;
}

/** Advice that applies until the user chooses a reference for the value at `path`. */
export interface Warning {
  path: JsonPath;
  message: Translatable;
}

type Value = Omit<Leaf, 'chosen'>;

/** Minimum lengths of JSON text. A shorter value may match another by chance. */
const MIN_MATCH_LENGTH = { captured: 10, secret: 10, folder: 6 };
/** Keys that look like the names of secrets, but rarely hold a secret. */
const RARELY_SECRET = /^key$|page|next/i;
const SHELL_FOLDER = /^env:(OLD)?PWD$/;

const variableName = (key: string) =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/\W+|^(?=\d)/g, '_')
    .toUpperCase();

function containsSecret(value: string, name: string, known: string): boolean {
  if (known === '""' || !name.startsWith(ENV) || SHELL_FOLDER.test(name)) return false;
  if (!isSecretName(name.slice(ENV.length))) return false;
  return (
    known === value ||
    (known.length >= MIN_MATCH_LENGTH.secret && typeOf(value) === 'string' && asText(value).includes(asText(known)))
  );
}

const containsWord = (value: string, part: string) =>
  typeOf(value) === 'string' && wholeWord(asText(part)).test(asText(value));

export function containsWorkingFolder(value: string, environment: Values): boolean {
  const folder = environment.get(CWD) ?? '';
  return folder.length >= MIN_MATCH_LENGTH.folder && containsWord(value, folder);
}

/** The whole text if its key looks secret; otherwise the URL parameters in the text whose names look secret. */
function secretsIn(key: string, text: string): [key: string, secret: string][] {
  if (isSecretName(key)) return text ? [[key, text]] : [];
  const pairs = [...text.matchAll(/[?&]([\w-]{1,60})=([^&#\s]{4,})/g)];
  return pairs.flatMap(([, name = '', secret = '']) => (isSecretName(name) ? [[name, secret]] : []));
}

/**
 * Every capture that has had this value. A capture is preselected only if it is the only one whose name fits,
 * or if the value is too long to match by chance.
 */
function capturesOf({ path, value }: Value, tool: string, captured: Captured[]): Reference[] {
  const same = captured.filter(({ values }) => values.some((each) => isSameScalar(each, value)));
  const entities = entityNamesOf(path, tool);
  const named = same.filter((each) => {
    const source = fromPointer(each.pointer);
    const captureEntities = entityNamesOf(
      source.filter((step) => !/^\d+$/.test(step)),
      each.tool,
    );
    if (entities.length === 0 || captureEntities.length === 0) return keyOf(source) === keyOf(path);
    return captureEntities.some((entity) => entities.includes(entity)) && (isIdentifier(path) || entities.length === 1);
  });
  const isUnique = value.length >= MIN_MATCH_LENGTH.captured;
  const isNamed = named.length === 1 && (isIdentifier(path) || entityNamesOf(path, '').length > 0);
  const certainMatch = isNamed ? named[0] : isUnique ? same.at(-1) : undefined;
  return same.map((each) => ({ path, value, name: each.name, call: each.call, chosen: each === certainMatch }));
}

/** Finds captured ids inside a longer string, such as a resource's URI. Only generated ids count. */
function capturesInside({ path, value }: Value, captured: Captured[]): Reference[] {
  return captured.flatMap(({ name, call, values }) => {
    const part = values.find((each) => isGenerated(each) && containsWord(value, each));
    return part ? { path, value: part, name, call, isPart: true, chosen: true } : [];
  });
}

function warningOf({ path, value }: Value, candidates: Reference[]): Translatable | undefined {
  const params = { name: formatPath(path.slice(path[0] === 'arguments' ? 1 : 0)), value };
  if (candidates.length > 0 && (isIdentifier(path) || candidates.some(({ chosen }) => chosen)))
    return msg(
      'propose.which-capture',
      '{name} is {value}, and an earlier call captured the same value. If it comes from there, tick that call below.',
      params,
    );
  const looksLikeId = isIdentifier(path) || (value.length < 200 && !/\s/.test(value) && GENERATED_ID.test(value));
  if (!looksLikeId) return undefined;
  return msg(
    'propose.fixed-id',
    '{name} will always be {value}, which a new server may not know. If another call made this id, first save that call with a capture.',
    params,
  );
}

/** `call` is the JSON of the params, with the answers as one more member. */
export function proposeReferences(call: string, environment: Values, captured: Captured[]) {
  const references: Reference[] = [];
  const warnings: Warning[] = [];
  const tool = stringAt(call, ['name']) ?? '';

  function addNewSecrets({ path, value }: Value): void {
    for (const [key, text] of secretsIn(keyOf(path), stringAt(value, []) ?? '')) {
      const secret = text === asText(value) ? value : JSON.stringify(text);
      const isTaken = (each: string) =>
        environment.has(each) || references.some((one) => one.name === each && one.value !== secret);
      const name = uniqueName(ENV + variableName(key), isTaken, '_');
      references.push({ path, value: secret, name, chosen: !RARELY_SECRET.test(key) });
    }
  }

  mapLeaves(call, (value, path) => {
    if ((path.length === 1 && path[0] === 'name') || !['string', 'number'].includes(typeOf(value))) return value;
    const [leaf, before] = [{ path, value }, references.length];
    const candidates = capturesOf(leaf, tool, captured);
    const secret = [...environment].findLast((entry) => containsSecret(value, ...entry));
    references.push(...candidates);
    if (!candidates.some(({ chosen }) => chosen)) {
      if (secret) references.push({ path, name: secret[0], value: secret[1], chosen: true });
      else addNewSecrets(leaf);
      references.push(...capturesInside(leaf, captured));
      if (containsWorkingFolder(value, environment))
        references.push({ path, name: CWD, value: environment.get(CWD) ?? '', isPart: true, chosen: true });
    }
    // A warning shows the value, so there is no warning for a secret.
    const isSecret = references.slice(before).some(({ name }) => name.startsWith(ENV));
    const message = isSecret ? undefined : warningOf(leaf, candidates);
    if (message) warnings.push({ path, message });
    return value;
  });
  return { references, warnings };
}
