// The values in a result that later calls may need.
import { sliceAt, stringAt, toPointer, typeOf } from '@mcp-inspect/json';
import { isSecretName } from '@mcp-inspect/protocol';
import { createsSomething, entityNamesOf, isGenerated, isIdentifier } from './ids.ts';
import { keyOf, type Leaf, leavesOf, type NamedLeaf, uniqueName } from './leaves.ts';
import { CWD, isValueName } from './references.ts';

type Value = Omit<Leaf, 'chosen'>;

/** Whether the whole result is one word or integer: FastMCP's `{"result": …}`, or a text block. */
const isWholeResult = ({ path, value }: Value) =>
  ['/structuredContent/result', '/content/0/text'].includes(toPointer(path)) && /^(\d+|"[\w-]+")$/.test(value);

/** Whether a value of the result is probably a new id. */
export function isNewId(leaf: Value, params: string | undefined): boolean {
  if (isIdentifier(leaf.path) || isGenerated(leaf.value)) return true;
  if (!isWholeResult(leaf) || !/\d/.test(leaf.value) || !createsSomething(stringAt(params, ['name']) ?? ''))
    return false;
  // If all arguments are numbers, as in `add_numbers`, the result is probably a calculation and not an id.
  const sent = [...leavesOf(sliceAt(params, ['arguments']) ?? '{}', [])];
  return sent.length === 0 || sent.some(({ value }) => typeOf(value) !== 'number');
}

/** `leaves` are the result's values that differ from every argument. `names` are the names already in use. */
export function proposeCaptures(leaves: Value[], params: string | undefined, names: string[]): NamedLeaf[] {
  const taken = new Set([...names, CWD]);
  const isWorthCapturing = (leaf: Value) => isNewId(leaf, params) || isSecretName(keyOf(leaf.path));
  const offered = leaves.filter((leaf) => (isWorthCapturing(leaf) || isWholeResult(leaf)) && leaf.value !== 'null');
  const likeliest = offered.find(({ path }) => isIdentifier(path)) ?? offered.find(isWorthCapturing);
  return offered.map((leaf) => {
    const key = isWholeResult(leaf) ? (isWorthCapturing(leaf) ? 'id' : 'value') : keyOf(leaf.path);
    const entity = entityNamesOf(leaf.path, stringAt(params, ['name']) ?? '').at(-1);
    const needsPrefix = entity && key === 'id' && (isWholeResult(leaf) || taken.has(key));
    const baseName = needsPrefix ? `${entity}_id` : key;
    const name = uniqueName(isValueName(baseName) ? baseName : 'value', (each) => taken.has(each), '');
    taken.add(name);
    return { ...leaf, name, chosen: leaf === likeliest && !/\/\d+\/(?!text)/.test(toPointer(leaf.path)) };
  });
}
