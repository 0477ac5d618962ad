export { LineSplitter, LineTooLongError } from './line-splitter.ts';
export { TraceReader } from './trace-reader.ts';
export { TraceWriter } from './trace-writer.ts';
