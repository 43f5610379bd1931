import { useEffect, useId, useRef, type ReactNode } from 'react';
import { createStore } from '../common/store.ts';
import { Button } from './button.tsx';
import styles from './dialog.module.css';

/** How many dialogs are open. */
export const openDialogs = createStore(0);

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.focus();
    openDialogs.set(openDialogs.get() + 1);
    return () => {
      openDialogs.set(openDialogs.get() - 1);
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} className={`panel ${styles.dialog}`} aria-labelledby={titleId} onClose={onClose}>
      <div className="stack">
        <div className={styles.heading}>
          <h2 id={titleId}>{title}</h2>
          <Button variant="quiet" icon="close" iconOnly="always" onClick={onClose}>
            Dismiss
          </Button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
