import { ViewerContext } from '@fairground/view';
import { useState, type ReactNode, type Ref } from 'react';
import styles from './viewer-layout.module.css';

interface ViewerLayoutProps {
  ref?: Ref<HTMLDivElement>;
  /** With playback controls, the game leaves room for the strip under it. */
  controls?: ReactNode;
  /** The rest of that strip. */
  extras?: ReactNode;
  children: ReactNode;
}

/** A game, and the strip of controls under it. */
export function ViewerLayout({ ref, controls, extras, children }: ViewerLayoutProps): ReactNode {
  const [viewer] = useState({});
  return (
    <div ref={ref} className={styles.layout} data-controls={!!controls}>
      <div className="stack">
        <ViewerContext value={viewer}>{children}</ViewerContext>
      </div>
      <div className={`row ${styles.strip}`}>
        {controls}
        {extras}
      </div>
    </div>
  );
}
