import { Bug } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { Button } from './button.tsx';
import { EmptyState, Spinner } from './notice.tsx';

export function Loading({ children }: { children: ReactNode }) {
  return (
    <p className="flex h-full items-center justify-center gap-2 text-muted">
      <Spinner />
      {children}
    </p>
  );
}

/** Keeps one pane's fault, or its wait for code, from taking the others along. */
export class Boundary extends Component<{ name: string; children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error: String(error) });

  override render() {
    const { name, children } = this.props;
    if (this.state.error === undefined) {
      return <Suspense fallback={<Loading>Loading the {name}…</Loading>}>{children}</Suspense>;
    }
    return (
      <EmptyState icon={Bug} title={`The ${name} could not be shown`}>
        <p>This is a fault in mcp-inspect, not in your server. The log and your arguments are kept.</p>
        <p className="wire">{this.state.error}</p>
        <div className="flex justify-center gap-2">
          <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
          <Button onClick={() => location.reload()}>Reload the page</Button>
        </div>
      </EmptyState>
    );
  }
}
