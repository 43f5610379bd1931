import { sessionsSchema, type Reply } from '@fairground/protocol';
import { Button, describeError, ErrorText, Loading, useReply, useRequest } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { api } from '../api/identity.ts';
import { dateAndTime } from '../ui/format.ts';
import styles from './account.module.css';

const PATH = 'players/me/sessions';

export function Sessions(): ReactNode {
  const [ended, setEnded] = useState(0);
  const reply = useReply(String(ended), () => api().request('GET', PATH, sessionsSchema));
  const { run, busy, error } = useRequest();
  const end = (path: string): Promise<Reply> =>
    run(() => api().request('DELETE', path, z.object({}))).finally(() => setEnded(ended + 1));
  const sessions = reply?.ok ? reply.value.sessions : [];
  return (
    <section className="panel stack">
      <h2>Where you are signed in</h2>
      {!reply && <Loading />}
      <ul className={styles.sessions}>
        {sessions.map(({ id, device, createdAt, expiresAt, current }) => (
          <li key={id}>
            <div>
              <b>{device ?? 'A program or an unknown browser'}</b>
              <p className="hint">
                Since {dateAndTime(createdAt)}
                {expiresAt && `, until ${dateAndTime(expiresAt)}`}
              </p>
            </div>
            {current ? (
              <span className="soft">This one</span>
            ) : (
              <Button disabled={busy} onClick={() => void end(`${PATH}/${id}`)}>
                End
              </Button>
            )}
          </li>
        ))}
      </ul>
      <ErrorText>{error ?? (reply?.ok === false && describeError(reply.error))}</ErrorText>
      {sessions.length > 2 && (
        <div className="row">
          <Button disabled={busy} onClick={() => void end(PATH)}>
            End all the others
          </Button>
        </div>
      )}
    </section>
  );
}
