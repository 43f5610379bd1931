import type { PointerEvent, ReactNode, Ref } from 'react';
import styles from './theatre.module.css';

interface TheatreProps {
  ref?: Ref<HTMLDivElement>;
  /** With a transport, the game leaves room for the strip under it, which stays on screen. */
  transport?: ReactNode;
  /** The rest of that strip. */
  extras?: ReactNode;
  children: ReactNode;
}

/** A click must not leave the focus on a control, where Space would press it again instead of firing or pausing. */
function releaseFocus({ currentTarget: strip }: PointerEvent): void {
  setTimeout(() => {
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && strip.contains(activeElement)) activeElement.blur();
  });
}

/** A game, and the strip of controls under it. */
export function Theatre({ ref, transport, extras, children }: TheatreProps): ReactNode {
  return (
    <div ref={ref} className={styles.theatre} data-transport={!!transport}>
      <div className="stack">{children}</div>
      <div className={styles.strip} onPointerUp={releaseFocus}>
        {transport}
        {extras}
      </div>
    </div>
  );
}
