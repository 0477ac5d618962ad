import { t } from '@mcp-inspect/i18n/translate';
import { Bug } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { Button } from './button.tsx';
import { EmptyState, Loading } from './notice.tsx';

/** An error boundary with a loading state, so that one broken or loading pane does not hide the others. */
export class Boundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error: String(error) });

  override render() {
    const { children } = this.props;
    if (this.state.error === undefined) {
      return <Suspense fallback={<Loading>{t('Loading…')}</Loading>}>{children}</Suspense>;
    }
    return (
      <EmptyState icon={Bug} title={t('This part of the page could not be shown')}>
        <p>{t('This is a bug in mcp-inspect, not in your server. The log and your arguments are kept.')}</p>
        <p className="wire">{this.state.error}</p>
        <div className="flex justify-center gap-2">
          <Button onClick={() => this.setState({ error: undefined })}>{t('Try again')}</Button>
          <Button onClick={() => location.reload()}>{t('Reload the page')}</Button>
        </div>
      </EmptyState>
    );
  }
}
