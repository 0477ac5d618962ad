import { testInPage } from '../sdk-page.ts';
import { SDKS } from '../servers.ts';

testInPage(SDKS.mcp1, SDKS.mcp2, SDKS.fastmcp3, SDKS.fastmcp4);
