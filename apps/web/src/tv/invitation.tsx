import { Button, Dialog } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { withJoinCode } from '../api/join-code.ts';
import { QrCode } from '../share/qr-code.tsx';
import { ShareLink, useReachableAddress } from '../share/share-link.tsx';
import styles from './tv-page.module.css';

interface InvitationProps {
  path: string;
  heading?: string;
  /** The written address, for those who type it, is otherwise the hall's. */
  showsPath?: boolean;
}

/** The QR code that brings the room's phones to `path`. */
export function Invitation({ path, heading = 'Scan to play', showsPath }: InvitationProps): ReactNode {
  const base = useReachableAddress();
  const [isAsking, setAsking] = useState(false);
  return (
    <aside className={styles.invitation} aria-label="Join in">
      {base && (
        <>
          <h2 className="wrap-anywhere" dir="auto">
            {heading}
          </h2>
          <QrCode text={withJoinCode(new URL(path, base))} />
          <p translate="no">
            {base.replace(/^https?:\/\/|\/$/g, '')}
            {showsPath && (
              <>
                <wbr />/{path}
              </>
            )}
          </p>
        </>
      )}
      {base === null && (
        <Button icon="qr" onClick={() => setAsking(true)}>
          Add a QR code
        </Button>
      )}
      {isAsking && (
        <Dialog title="A QR code to join" onClose={() => setAsking(false)}>
          <ShareLink label="Link" path={path} />
        </Dialog>
      )}
    </aside>
  );
}
