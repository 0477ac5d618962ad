// What every language's lane does on the command line.
import { expect, test } from 'vitest';
import { owned } from '../support/vitest.ts';
import { complaints, type Language, SDKS, startTarget, TRANSPORTS } from './servers.ts';

export function testHealthy(language: Language) {
  for (const sdk of SDKS[language]) {
    test.each(TRANSPORTS)(`${sdk.name} over %s passes check`, async (transport) => {
      const { target } = await owned(startTarget(sdk, transport));
      expect(await complaints(['--', ...target])).toEqual([]);
    });
  }
}
