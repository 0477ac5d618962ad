export { findUtf16Problem, readUtf8 } from './read-utf8.ts';
