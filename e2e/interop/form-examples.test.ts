import { readdirSync, readFileSync } from 'node:fs';
import { itemsOf, sliceAt, stringAt } from '@mcp-inspect/json';
import { exampleFor } from '@mcp-inspect/schema/example';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { inShared } from '../support/interop.ts';

function isValid(schemaText, valueText) {
  const schema = JSON.parse(schemaText);
  const Dialect = schema.$schema?.includes('draft-07') ? Ajv : Ajv2020;
  const ajv = addFormats(new Dialect({ strict: false, logger: false, multipleOfPrecision: 9, validateSchema: false }));
  return ajv.validate(schema, JSON.parse(valueText));
}

test('"Fill with example" is valid for at least 98% of published tools', () => {
  const tools = readdirSync(inShared('catalogs')).flatMap((file) =>
    itemsOf(sliceAt(readFileSync(inShared('catalogs', file), 'utf8'), ['tools'])),
  );
  const invalid = tools
    .filter((tool) => !isValid(sliceAt(tool, ['inputSchema']), exampleFor(sliceAt(tool, ['inputSchema']))))
    .map((tool) => stringAt(tool, ['name']));
  console.log(`Valid examples: ${tools.length - invalid.length} of ${tools.length}`, ...invalid);
  expect(invalid.length / tools.length).toBeLessThanOrEqual(0.02);
});
