import { t } from '@mcp-inspect/i18n/translate';
import type { OutputLine } from '@mcp-inspect/trace';

/** Scrolls only this box: `scrollIntoView` would also scroll the page, and hide the diagnosis. */
function scrollToMarkOrEnd(box: HTMLElement | null): void {
  const marked = box?.querySelector('mark');
  box?.scrollTo(0, marked ? marked.offsetTop + marked.offsetHeight + 28 - box.clientHeight : box.scrollHeight);
}

/** The last lines of a process's output. The line whose `seq` equals `marked` is highlighted. */
export function ServerOutput({
  label = t('Last lines of output'),
  lines,
  marked,
  className,
}: {
  label?: string;
  lines: Pick<OutputLine, 'seq' | 'text'>[];
  marked?: number;
  className: string;
}) {
  return (
    <section
      key={lines.at(-1)?.seq}
      ref={scrollToMarkOrEnd}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className={`wire relative overflow-auto rounded-md border py-1.5 ${className}`}
    >
      {lines.map(({ seq, text }) =>
        seq === marked ? (
          <mark key={seq} className="block bg-bad-soft px-3 font-semibold text-bad">
            {text}
          </mark>
        ) : (
          <div key={seq} className="min-h-5 px-3">
            {text}
          </div>
        ),
      )}
    </section>
  );
}
