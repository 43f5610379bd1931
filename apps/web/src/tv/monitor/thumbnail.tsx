import { onDemand, type GameView } from '@fairground/view';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Deferred } from '../../ui/deferred.tsx';

const Preview = onDemand(() => import('./preview.tsx'));

interface ThumbnailProps {
  roomId: string;
  gameView: GameView;
}

/** Covers its positioned parent with the live game, while somebody can see it and has not asked for less motion. */
export function Thumbnail(props: ThumbnailProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
    let isOnScreen = false;
    const update = (): void => setSeen(isOnScreen && !document.hidden && !reducedMotion.matches);
    const scrolling = new IntersectionObserver((entries) => {
      isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      update();
    });
    if (box.current) scrolling.observe(box.current);
    document.addEventListener('visibilitychange', update);
    reducedMotion.addEventListener('change', update);
    return () => {
      scrolling.disconnect();
      document.removeEventListener('visibilitychange', update);
      reducedMotion.removeEventListener('change', update);
    };
  }, []);
  return (
    <div ref={box} style={{ position: 'absolute', inset: 0 }}>
      {isSeen && (
        <Deferred fallback={null}>
          <Preview {...props} />
        </Deferred>
      )}
    </div>
  );
}
