import { Fragment, type ReactNode } from 'react';
import { Link } from './button.tsx';
import { Icon, type IconName } from './icon.tsx';
import styles from './proof.module.css';

/** `sealed`: a commitment is on show. `unchecked`: this browser never saw the commitment, so it cannot tell. */
export type ProofStatus = 'sealed' | 'verified' | 'unchecked' | 'failed';

const LOOKS: Record<ProofStatus, { icon: IconName; word: string }> = {
  sealed: { icon: 'sealed', word: 'Sealed' },
  verified: { icon: 'verified', word: 'Checked' },
  unchecked: { icon: 'unchecked', word: 'Not checked' },
  failed: { icon: 'warning', word: 'Check failed' },
};

/** A failure must not go unseen below the fold. */
const ALARM = {
  role: 'alert',
  ref(element: HTMLElement | null): void {
    element?.scrollIntoView({ block: 'nearest' });
  },
};

interface ProofProps {
  status: ProofStatus;
  /** What this means, in a plain sentence. */
  children: ReactNode;
  /** The hashes, salts and seeds behind it, by their labels. */
  values?: Record<string, string>;
}

/** One commitment, or one check of a reveal. */
export function Proof({ status, children, values = {} }: ProofProps): ReactNode {
  const { icon, word } = LOOKS[status];
  return (
    <div className={styles.proof} data-status={status} {...(status === 'failed' && ALARM)}>
      <Icon name={icon} />
      <p>
        <strong>{word}.</strong> {children}
      </p>
      <dl>
        {Object.entries(values).map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>
              <code>{value}</code>
            </dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}

/** Holds a game's `Proof`s. Its link opens a new tab, so that reading it does not leave the match. */
export function ProofPanel({ children }: { children: ReactNode }): ReactNode {
  return (
    <section className={styles.panel} aria-label="Fair play">
      <div className={styles.heading}>
        <h2>Fair play</h2>
        <Link to="/proofs" target="_blank">
          What this proves
        </Link>
      </div>
      <div className={`columns ${styles.proofs}`}>{children}</div>
    </section>
  );
}
