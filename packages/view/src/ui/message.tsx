import type { ReactNode } from 'react';
import styles from './message.module.css';

interface MessageProps {
  title: string;
  text: ReactNode;
  /** A word or two in a flickering neon sign, such as `404`. */
  sign?: string;
  /** What to do next. */
  children?: ReactNode;
}

/** A whole page that says one thing. */
export function Message({ title, text, sign, children }: MessageProps): ReactNode {
  return (
    <section className={styles.message}>
      <title>{`${title} · Fairground`}</title>
      {sign && (
        <div className={styles.sign} aria-hidden="true">
          {sign}
        </div>
      )}
      <h1>{title}</h1>
      <p className="soft">{text}</p>
      {children}
    </section>
  );
}

/** Three lamps that light in turn. */
export function Dots(): ReactNode {
  return (
    <span className={styles.dots} aria-hidden="true">
      <i />
      <i />
      <i />
    </span>
  );
}

export function Loading({ children = 'Loading' }: { children?: string }): ReactNode {
  return (
    <p role="status" className={styles.loading}>
      <Dots />
      {children}
    </p>
  );
}

/** A strip that says what has happened, with buttons for what can be done about it. */
export function Banner({ text, children }: { text: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className={`row ${styles.banner}`}>
      <p role="status">{text}</p>
      {children && <div className="row">{children}</div>}
    </div>
  );
}
