import { Cable } from 'lucide-react';
import { useTapAddress } from '../../data/taps.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { EmptyState } from '../../ui/notice.tsx';

/** Fills the pane of a running tap until the two sides have agreed. */
export function WaitingForHost() {
  const address = useTapAddress();
  if (!address) {
    return (
      <EmptyState icon={Cable} title="The host has started the server">
        <p>They have not agreed on a revision yet. The log below shows who is waiting for whom.</p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Cable} title="Waiting for a host">
      <p>Give the host this address in place of the server’s. Whatever it has tried is in the log below.</p>
      <p className="flex items-center justify-center gap-1">
        <code className="wire text-ink">{address}</code>
        <CopyButton label="Copy the address" text={address} />
      </p>
    </EmptyState>
  );
}
