import { testInPage } from '../sdk-page.ts';
import { SDKS } from '../servers.ts';

testInPage(SDKS.goSdk, SDKS.mcpGo);
