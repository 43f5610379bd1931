import { onDemand, useMedia, type GameView } from '@fairground/view';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Deferred } from '../ui/deferred.tsx';
import { usePageVisible } from '../ui/use-page-visible.ts';

const Preview = onDemand(() => import('./preview.tsx'));

interface ThumbnailProps {
  roomId: string;
  gameView: GameView;
}

/** Covers its positioned parent with the live game, while somebody can see it and has not asked for less motion. */
export function Thumbnail(props: ThumbnailProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [isOnScreen, setOnScreen] = useState(false);
  const isPageVisible = usePageVisible();
  const prefersStill = useMedia('(prefers-reduced-motion: reduce)');
  useEffect(() => {
    const scrolling = new IntersectionObserver((entries) => setOnScreen(!!entries.at(-1)?.isIntersecting));
    if (box.current) scrolling.observe(box.current);
    return () => scrolling.disconnect();
  }, []);
  return (
    <div ref={box} style={{ position: 'absolute', inset: 0 }}>
      {isOnScreen && isPageVisible && !prefersStill && (
        <Deferred fallback={null}>
          <Preview {...props} />
        </Deferred>
      )}
    </div>
  );
}
