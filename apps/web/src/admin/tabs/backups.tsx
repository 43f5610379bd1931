import { backupStatusSchema, type BackupStatus, type ErrorBody } from '@fairground/protocol';
import { Banner, Button, ButtonLink, ErrorText, Loading, useRequest } from '@fairground/view';
import type { ReactNode } from 'react';
import { refreshServerValues, useServerValue } from '../../api/use-server-value.ts';
import { download } from '../../ui/download.ts';
import { dateAndTime } from '../../ui/format.ts';
import styles from '../admin.module.css';
import { change } from '../context.ts';
import { Row } from '../list.tsx';
import { adminApi } from '../sign-in.tsx';

function useBackups(): { value?: BackupStatus; error?: ErrorBody } {
  return useServerValue(
    () => adminApi().request('GET', 'admin/backups', backupStatusSchema),
    'backups',
    true,
  );
}

/** It stands above every tab. */
export function BackupWarning(): ReactNode {
  const failure = useBackups().value?.failure;
  if (!failure) return null;
  return (
    <Banner text={`The backup of ${dateAndTime(failure.at)} failed: ${failure.reason}`}>
      <ButtonLink to="/admin?tab=backups">See the backups</ButtonLink>
    </Banner>
  );
}

export function Backups(): ReactNode {
  const { value, error } = useBackups();
  const request = useRequest();
  if (!value) return error ? <ErrorText>{error.message}</ErrorText> : <Loading />;
  const { folder, running, backups } = value;
  if (folder === null)
    return (
      <p className={styles.note}>
        <span>
          The server was started with <code>--backup-dir off</code>, so it makes no backups.
        </span>
      </p>
    );
  return (
    <>
      <p className="soft">
        A backup is written to <code>{folder}</code> each day, and then checked. It holds everything, real
        names included. Keep a copy on another computer.
      </p>
      <div className="row">
        <Button
          disabled={running || request.busy}
          onClick={() => void request.run(() => change('POST', 'backups')).then(refreshServerValues)}
        >
          {running ? 'Backing up…' : 'Back up now'}
        </Button>
      </div>
      <ErrorText>{request.error}</ErrorText>
      <ul className={`stack ${styles.list}`}>
        {backups.length === 0 && <li className={styles.note}>There is no backup yet.</li>}
        {backups.map(({ name, at, bytes }, index) => (
          <Row
            key={name}
            title={dateAndTime(at)}
            facts={[index === 0 && 'the latest', `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`, 'checked']}
          >
            <Button
              icon="download"
              disabled={request.busy}
              onClick={() => void request.run(() => download(adminApi(), `admin/backups/${name}`))}
            >
              Download
            </Button>
          </Row>
        ))}
      </ul>
    </>
  );
}
