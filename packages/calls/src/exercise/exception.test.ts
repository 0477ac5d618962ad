import { findStacks } from '@mcp-inspect/trace';
import { expect, test } from 'vitest';
import { findUnhandledException } from './exception.ts';

const node = (error: string) => [error, '    at find (/shop/server.js:3:9)'];
const python = (error: string) => ['Traceback (most recent call last):', '  File "/shop/s.py", line 3, in find', error];
const UNDEFINED = "Cannot read properties of undefined (reading 'city')";
const INVALID = python('pydantic_core.ValidationError: 1 validation error for User');
const UNEXPECTED = [
  'The above exception was the direct cause of the following exception:',
  'Traceback (most recent call last):',
  '  File "/venv/site-packages/mcp/base.py", line 247, in run',
  'mcp.UnexpectedToolError: Error executing tool find',
];

test.each([
  [INVALID, '1 validation error for User', undefined],
  [[...INVALID, ...UNEXPECTED], 'Error executing tool find', 'stack'],
  [node('Error: No such user'), 'No such user', 'stack'],
  [python("KeyError: 'Bob'"), "Error executing tool find: 'Bob'", 'stack'],
  [node('Error: No such user'), 'Could not look that up: No such user', undefined],
  [python("KeyError: 'Bob'"), "No customer is called 'Bob'.", undefined],
  [node(`TypeError: ${UNDEFINED}`), `Failed: ${UNDEFINED}`, 'wording'],
  [node('Error: The cache is cold'), UNDEFINED, 'wording'],
  [python('ToolError: division by zero is not allowed'), 'division by zero is not allowed', undefined],
])('%j with the reply %j has the evidence %s', (lines, text, evidence) => {
  const value = JSON.stringify({ content: [{ type: 'text', text }], isError: true });
  expect(findUnhandledException({ status: 'tool error', value }, findStacks(lines)[0]?.stack)?.evidence).toBe(evidence);
});
