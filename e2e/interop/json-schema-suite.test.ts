// The required cases of the JSON Schema Test Suite, through the function that every verdict of ours comes from.
import { readdirSync, readFileSync } from 'node:fs';
import { itemsOf, sliceAt, stringAt, typeOf, withMember } from '@mcp-inspect/json';
import { isFormatViolation } from '@mcp-inspect/schema';
import { validate } from '@mcp-inspect/schema/validate';
import { expect, test } from 'vitest';
import { inShared } from '../support/interop.ts';

/** Groups that need a document that we would have to fetch. All of refRemote.json does too. */
const REMOTE = {
  draft7: ['definitions.json: validate definition against metaschema', 'ref.json: remote ref, containing refs itself'],
  'draft2020-12': [
    'defs.json: validate definition against metaschema',
    'dynamicRef.json: $ref and $dynamicAnchor are independent of order - $defs first',
    'dynamicRef.json: $ref and $dynamicAnchor are independent of order - $ref first',
    'dynamicRef.json: $ref to $dynamicRef finds detached $dynamicAnchor',
    'dynamicRef.json: strict-tree schema, guards against misspelled properties',
    'dynamicRef.json: tests for implementation dynamic anchor and reference link',
    'ref.json: remote ref, containing refs itself',
    'vocabulary.json: ignore unrecognized optional vocabulary',
    'vocabulary.json: schema that uses custom metaschema with with no validation vocabulary',
  ],
};

/** Groups in which the target of a `$dynamicRef` depends on the way by which it is reached. */
const DYNAMIC = [
  'dynamicRef.json: $dynamicRef avoids the root of each schema, but scopes are still registered',
  'dynamicRef.json: $dynamicRef skips over intermediate resources - direct reference',
  'dynamicRef.json: after leaving a dynamic scope, it is not used by a $dynamicRef',
  'dynamicRef.json: multiple dynamic paths to the $dynamicRef keyword',
];

function runSuite(folder, dialect) {
  const directory = inShared('spec', 'json-schema-suite', folder);
  return readdirSync(directory).flatMap((file) =>
    itemsOf(readFileSync(`${directory}/${file}`, 'utf8')).flatMap((group) => {
      const given = sliceAt(group, ['schema']);
      // The suite leaves the dialect to its folder. A server has to declare one.
      const isUndeclared = typeOf(given) === 'object' && !sliceAt(given, ['$schema']);
      const schema = isUndeclared ? withMember(given, '$schema', JSON.stringify(dialect)) : given;
      return itemsOf(sliceAt(group, ['tests'])).map((each) => {
        const [first] = validate(schema, sliceAt(each, ['data'])).filter((found) => !isFormatViolation(found));
        const agrees = String(!first) === sliceAt(each, ['valid']);
        return {
          group: `${file}: ${stringAt(group, ['description'])}`,
          name: stringAt(each, ['description']),
          outcome: first?.unchecked ? 'not checked' : agrees ? 'agrees' : 'wrong',
        };
      });
    }),
  );
}

test.each([
  ['draft7', 'http://json-schema.org/draft-07/schema#', [], { cases: 927, agree: 900, dynamic: 0 }],
  ['draft2020-12', 'https://json-schema.org/draft/2020-12/schema', DYNAMIC, { cases: 1299, agree: 1235, dynamic: 11 }],
])('%s: no verdict is wrong, and only the listed groups are not checked', (folder, dialect, others, counts) => {
  const results = runSuite(folder, dialect);
  const having = (wanted) => results.filter(({ outcome }) => outcome === wanted);
  expect.soft(having('wrong')).toEqual([]);
  const unchecked = new Set(having('not checked').map(({ group }) => group));
  expect
    .soft([...unchecked].filter((group) => !group.startsWith('refRemote.json')).sort())
    .toEqual([...REMOTE[folder], ...others].sort());
  // These figures are in docs/forms.md.
  const dynamic = having('not checked').filter(({ group }) => others.includes(group)).length;
  expect({ cases: results.length, agree: having('agrees').length, dynamic }).toEqual(counts);
});
