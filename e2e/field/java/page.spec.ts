import { testInPage } from '../sdk-page.ts';
import { SDKS } from '../servers.ts';

testInPage(SDKS.java1, SDKS.java2);
