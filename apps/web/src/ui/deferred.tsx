import { Component, Suspense, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { Banner, Loading } from './message.tsx';

interface DeferredProps {
  /** Shown while the code loads. */
  fallback?: ReactNode;
  children: ReactNode;
}

/** Holds a part that is loaded on demand. If it fails, the rest of the page carries on. */
export class Deferred extends Component<DeferredProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    const { fallback = <Loading />, children } = this.props;
    if (!this.state.failed) return <Suspense fallback={fallback}>{children}</Suspense>;
    return (
      <Banner text="This part of the arcade is out of order. Reloading the page keeps your seat.">
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </Banner>
    );
  }
}
