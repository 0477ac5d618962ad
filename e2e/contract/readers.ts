// Each reader turns the outcome of a command, run in the folder `cwd`, into the data to compare.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const fileIn = (cwd: string, name: string) => readFileSync(join(cwd, name), 'utf8');
const parseLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** For a server's result, which must be printed exactly as it was sent. */
export const exactText = ({ stdout }) => ({ stdout });
export const json = ({ stdout }) => ({ stdout: JSON.parse(stdout) });
export const catalog = ({ stdout }) => ({ result: JSON.parse(stdout) });
export const officialError = ({ stdout, stderr }) => ({
  stdout,
  stderr: JSON.parse(stderr.trimEnd().split('\n').at(-1)),
});

export const har = ({ cwd }) => ({ exported: JSON.parse(fileIn(cwd, 'out.har')) });

export function jsonl({ cwd }) {
  const [header, ...exported] = parseLines(fileIn(cwd, 'out.jsonl'));
  return { header, exported };
}

function comparableEvent({ text, headers, ...event }) {
  if (headers) {
    const names = headers.map(([name, value]) => [name.toLowerCase(), value]);
    // The length follows our version and capabilities.
    event.headers = Object.fromEntries(names.filter(([name]) => !['date', 'content-length'].includes(name)));
  }
  if (['note', 'investigation', 'auth'].includes(event.type)) return { ...event, note: text };
  // Parsed, so that our own requests may gain members.
  return event.from === 'client' ? { ...event, sent: JSON.parse(text) } : { ...event, text };
}

export function trace({ cwd }) {
  const [header, ...events] = parseLines(fileIn(cwd, 'trace.jsonl'));
  return { header, events: events.map(comparableEvent) };
}

/** A case may gain `<system-out>`, as JSON may gain members. */
export function junit({ cwd, stdout }) {
  const xml = fileIn(cwd, 'junit.xml').replace(/<system-out>[^<]*<\/system-out>/g, '');
  const elements = [...xml.matchAll(/<(\/?\w+)([^>]*)>([^<]*)/g)].map(([, tag, inside, text]) => ({
    tag,
    ...Object.fromEntries([...inside.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value])),
    detail: text.trim() || undefined,
  }));
  return { ...json({ stdout }), junit: elements };
}

/** Keyed by name, so that flags and choices may be added or reordered. */
export function flags({ stdout }) {
  const entries = stdout.split(/\n(?= {2}\S|\S)/).flatMap((entry) => {
    const [, short, long, value = ''] = /^ {2}(?:(-\w), )?(--?[\w-]+)( <.*?>| ?\[.*?\])?/.exec(entry) ?? [];
    if (!long) return [];
    const choices = /\(choices:((?:\s+"[^"]*",?)+)/.exec(entry)?.[1].match(/[\w-]+/g);
    const takes =
      value && `${value.includes('<') ? 'required' : 'optional'}${/\.\.\.[>\]]$/.test(value) ? ' list' : ''}`;
    return [[long, { short, takes, choices: choices && Object.fromEntries(choices.map((name) => [name, true])) }]];
  });
  return { flags: Object.fromEntries(entries) };
}
