// Vitest loads this before each file, on Windows only.
import { AsyncLocalStorage } from 'node:async_hooks';
import { aroundEach, type TestContext } from 'vitest';
import { skipTestsWith } from './posix.ts';

// Some tests run concurrently, so a variable could not say which one is asking.
const running = new AsyncLocalStorage<TestContext>();
aroundEach((runTest, context) => running.run(context, runTest));
skipTestsWith((reason) => running.getStore()?.skip(reason));
