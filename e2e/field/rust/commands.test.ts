import { beforeEach, describe, vi } from 'vitest';
import { lineOf, testCrashAtStart, testHealthy, testOriginAdvice, testStrayPrint } from '../sdk-commands.ts';
import { SDKS } from '../servers.ts';

const { rmcp } = SDKS;

testHealthy(rmcp);
testStrayPrint(rmcp, 'eprintln!');
testOriginAdvice(rmcp, 'enforce_origin_validation()');

describe.each(['0', '1', 'full'])('with RUST_BACKTRACE=%s', (value) => {
  beforeEach(() => void vi.stubEnv('RUST_BACKTRACE', value));
  testCrashAtStart(rmcp, 'on a `None` value', lineOf('rust/src/main.rs', 'settings.first()'), 'Rust panic');
});
