export { readUtf8 } from './read-utf8.ts';
