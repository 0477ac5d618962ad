import { testHealthy } from '../sdk-commands.ts';

testHealthy('python');
