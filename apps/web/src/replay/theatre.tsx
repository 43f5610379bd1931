import { useState, type ReactNode, type Ref } from 'react';
import { SittingContext } from './kept-store.ts';
import styles from './theatre.module.css';

interface TheatreProps {
  ref?: Ref<HTMLDivElement>;
  /** With a transport, the game leaves room for the strip under it. */
  transport?: ReactNode;
  /** The rest of that strip. */
  extras?: ReactNode;
  children: ReactNode;
}

/** A game, and the strip of controls under it. */
export function Theatre({ ref, transport, extras, children }: TheatreProps): ReactNode {
  const [sitting] = useState({});
  return (
    <div ref={ref} className={styles.theatre} data-transport={!!transport}>
      <div className="stack">
        <SittingContext value={sitting}>{children}</SittingContext>
      </div>
      <div className={styles.strip}>
        {transport}
        {extras}
      </div>
    </div>
  );
}
