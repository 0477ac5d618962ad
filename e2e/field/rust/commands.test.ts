import { testHealthy } from '../sdk-commands.ts';

testHealthy('rust');
