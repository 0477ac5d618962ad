import { expect, test } from 'vitest';
import { owned } from '../../support/vitest.ts';
import { divide, lineOf, testCrashAtStart, testHealthy, testOriginAdvice, testStrayPrint } from '../sdk-commands.ts';
import { SDKS, startTarget } from '../servers.ts';

const { goSdk, mcpGo } = SDKS;
const SOURCE = 'go/launch/launch.go';

for (const sdk of [goSdk, mcpGo]) {
  testHealthy(sdk);
  testCrashAtStart(sdk, 'nil pointer dereference', lineOf(SOURCE, 'settings.name'), 'In Go');
  testStrayPrint(sdk, 'fmt.Fprintln(os.Stderr');
  testOriginAdvice(sdk, 'http.NewCrossOriginProtection()');

  test(`a panic in a tool of ${sdk.name} over HTTP is named as a guess`, async () => {
    const { target } = await owned(startTarget(sdk, 'http'));
    const { code, stderr } = await divide(0, target);
    expect(code).toBe(4);
    expect(stderr).toMatch(/closed before the reply came.*may have crashed.*In Go/);
  });
}

test('a panic in a tool ends go-sdk, and is named with its line', async () => {
  const { code, stderr } = await divide(0, goSdk.argv());
  expect(code).toBe(4);
  expect(stderr).toMatch(/integer divide by zero \[server-exited\]/);
  expect(stderr).toContain(lineOf(SOURCE, 'in.A / in.B'));
});
