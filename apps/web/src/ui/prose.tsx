import { Fragment } from 'react';

/** A sentence in which backticks mark code. No other markup is interpreted. */
export function Prose({ text }: { text: string }) {
  return text.split(/`([^`\n]+)`/).map((part, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move
    <Fragment key={index}>
      {index % 2 ? <code className="rounded bg-ink/7 px-1 font-mono text-[0.92em]">{part}</code> : part}
    </Fragment>
  ));
}
