import { testInPage } from '../sdk-page.ts';

testInPage('python');
