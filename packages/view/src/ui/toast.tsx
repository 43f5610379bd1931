import type { ReactNode } from 'react';
import { createStore, useStore } from '../common/store.ts';
import styles from './toast.module.css';

const SHOWN_MS = 7000;

const current = createStore<ReactNode>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says something in passing. A new message replaces the old. */
export function toast(text: ReactNode): void {
  current.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => current.set(undefined), SHOWN_MS);
}

/** `children` stay for as long as they are rendered. */
export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const text = useStore(current);
  return (
    <div className={styles.toasts} role="status">
      {children}
      {text && <p>{text}</p>}
    </div>
  );
}
