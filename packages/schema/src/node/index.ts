export { validateInTime, withinCpuTime } from './in-time.ts';
