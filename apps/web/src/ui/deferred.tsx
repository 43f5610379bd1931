import { Banner, Button, Loading, RETRY_MS } from '@fairground/view';
import { Component, Suspense, type ReactNode } from 'react';
import { reloadOnce } from '../api/upgrade.ts';

interface DeferredProps {
  /** Shown while the code loads. */
  fallback?: ReactNode;
  children: ReactNode;
}

/** Holds a part that is loaded on demand. If it fails, the rest of the page carries on until it is reloaded. */
export class Deferred extends Component<DeferredProps, { failed: boolean }> {
  override state = { failed: false };
  private timer: ReturnType<typeof setInterval> | undefined;

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  /** Nobody is at a TV to press Reload. */
  override componentDidCatch(): void {
    this.timer ??= setInterval(() => void reloadOnce('failure'), RETRY_MS);
  }

  override componentWillUnmount(): void {
    clearInterval(this.timer);
  }

  override render(): ReactNode {
    const { fallback = <Loading />, children } = this.props;
    if (!this.state.failed) return <Suspense fallback={fallback}>{children}</Suspense>;
    return (
      <Banner text="This part of the arcade is out of order. The page will reload by itself, which keeps your seat.">
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </Banner>
    );
  }
}
