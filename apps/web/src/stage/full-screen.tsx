import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';

export function toggleFullScreen(element: HTMLElement | null): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : element?.requestFullscreen();
  change?.catch(() => undefined);
}

/** Nothing where the browser has no full screen. */
export function FullScreenButton({ onClick }: { onClick: () => void }): ReactNode {
  if (!document.fullscreenEnabled) return null;
  return (
    <Button variant="quiet" icon="expand" iconOnly="always" title="Full screen (F)" onClick={onClick}>
      Full screen
    </Button>
  );
}
