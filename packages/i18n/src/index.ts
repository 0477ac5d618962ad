export { errorText, UserError } from './errors.ts';
export {
  type Coded,
  fromCoded,
  msg,
  SENTENCES,
  sentences,
  type Translatable,
  toCoded,
  VERBATIM,
  verbatim,
} from './translatable.ts';
export { formatBytes, formatCount, formatDuration, formatTime } from './units.ts';
