import { expect, test } from 'vitest';
import { divide, lineOf, testCrashAtStart, testHealthy, testStrayPrint } from '../sdk-commands.ts';
import { SDKS } from '../servers.ts';

const { mcp1, mcp2, fastmcp3, fastmcp4 } = SDKS;

testHealthy(mcp1, mcp2, fastmcp3, fastmcp4);
for (const sdk of [mcp1, mcp2, fastmcp4])
  testCrashAtStart(sdk, "crashed: AttributeError: 'NoneType'", lineOf('python/server.py', 'settings.get'));
for (const sdk of [mcp1, fastmcp3]) testStrayPrint(sdk, 'file=sys.stderr');

test.each([mcp2, fastmcp4])('$name moves a print to stderr, so it is no fault', async ({ argv }) => {
  const { code, stderr } = await divide(2, argv('print'));
  expect(code).toBe(0);
  expect(stderr).toMatch(/^dividing 84$/m);
  expect(stderr).not.toContain('stdout-noise');
});
