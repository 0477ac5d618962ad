import { expect, test } from 'vitest';
import { runCli } from '../../support/index.ts';
import { owned } from '../../support/vitest.ts';
import { lineOf, testCrashAtStart, testHealthy, testOriginAdvice, testStrayPrint } from '../sdk-commands.ts';
import { SDKS, startTarget } from '../servers.ts';

const { java1, java2 } = SDKS;

for (const sdk of [java1, java2]) {
  testHealthy(sdk);
  testCrashAtStart(sdk, 'crashed: java.lang.NullPointerException', lineOf('java/Server.java', '"settings"'), 'Java');
  testStrayPrint(sdk, 'System.err.println');
}
testOriginAdvice(java2, 'securityValidator');

test('on a plain Tomcat, 1.x garbles Chinese and 2.x does not', async () => {
  const onTomcat = async (sdk) => {
    const { target } = await owned(startTarget(sdk, 'http', 'latin1'));
    return runCli(['prompt', 'review', 'topic=探针', '--', ...target]);
  };
  expect((await onTomcat(java1)).stderr).toMatch(
    /warning not-utf8\n.*"探针".*ISO-8859-1.*\n.*setRequestCharacterEncoding/,
  );
  expect(await onTomcat(java2)).toMatchObject({ stdout: expect.stringContaining('Review 探针.'), stderr: '' });
});
