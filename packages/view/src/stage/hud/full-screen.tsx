import { createContext, type ReactNode, type RefObject } from 'react';
import { IconButton } from '../../ui/button.tsx';

/** An element around the stage that fills the screen in its place, because it stays when the stage is replaced. */
export const FullScreenContext = createContext<RefObject<HTMLElement | null> | undefined>(undefined);

export function toggleFullScreen(element: HTMLElement | null): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : element?.requestFullscreen();
  change?.catch(() => undefined);
}

/** Nothing where the browser has no full screen. */
export function FullScreenButton({ onClick }: { onClick: () => void }): ReactNode {
  if (!document.fullscreenEnabled) return null;
  return <IconButton icon="expand" label="Full screen" shortcut="F" onClick={onClick} />;
}
