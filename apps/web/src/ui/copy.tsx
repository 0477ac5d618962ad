import { t } from '@mcp-inspect/i18n/translate';
import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { Button, IconButton } from './button.tsx';
import { attempt } from './toasts.tsx';

export type TextSource = string | (() => string | Promise<string>);

/** Call it straight from the click: WebKit refuses a write that starts after a wait, but accepts text that comes later. */
export async function copyText(source: TextSource): Promise<void> {
  if (!navigator.clipboard) throw new Error(t('The browser allows copying only on localhost or over https.'));
  const text = typeof source === 'string' ? source : source();
  if (typeof text === 'string') return navigator.clipboard.writeText(text);
  const blob = text.then((whole) => new Blob([whole], { type: 'text/plain' }));
  // If the text fails, the write fails too, but with the browser's own words.
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]).finally(() => blob);
}

/** Shows only its icon unless `showLabel` is set. */
export function CopyButton({
  text,
  label = t('Copy'),
  showLabel,
}: {
  text: TextSource;
  label?: string;
  showLabel?: boolean;
}) {
  const [copied, setCopied] = useState(false);
  const copy = () =>
    attempt(async () => {
      await copyText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1200);
    });
  const icon = copied ? Check : Copy;
  if (!showLabel) return <IconButton label={label} icon={icon} onClick={copy} />;
  return (
    <Button icon={icon} onClick={copy}>
      {label}
    </Button>
  );
}
