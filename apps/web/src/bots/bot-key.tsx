import { botKeySchema, ownBotsSchema, type Reply } from '@fairground/protocol';
import { Button, ConfirmButton, ErrorText, useRequest } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { z } from 'zod';
import { api } from '../api/identity.ts';
import { refreshServerValues, useServerValue } from '../api/use-server-value.ts';
import { when } from '../ui/format.ts';
import styles from './bots-page.module.css';

const KEY_PATH = 'players/me/bot-key';

interface BotKeyProps {
  /** Set while the command holds a key. The server gives a key only once. */
  hasKey: boolean;
  onKey: (key: string | undefined) => void;
}

/** The signed-in player's key and bots. */
export function BotKey({ hasKey, onKey }: BotKeyProps): ReactNode {
  const { value } = useServerValue(
    () => api().request('GET', 'players/me/bots', ownBotsSchema),
    'bots',
    true,
  );
  const { run, busy, error } = useRequest();

  async function makeKey(): Promise<Reply> {
    const reply = await api().request('POST', KEY_PATH, botKeySchema);
    if (reply.ok) onKey(reply.value.key);
    await refreshServerValues();
    return reply;
  }

  async function remove(path: string): Promise<Reply> {
    const reply = await api().request('DELETE', path, z.object({}));
    if (reply.ok && path === KEY_PATH) onKey(undefined);
    await refreshServerValues();
    return reply;
  }

  if (!value) return null;
  const { keyCreatedAt, bots } = value;
  const earlier =
    keyCreatedAt && `Your key is from ${when(keyCreatedAt)}. Add it with --key, or make a new one.`;
  return (
    <section className={`stack ${styles.key}`} aria-label="Your bot key">
      <p>
        {hasKey
          ? 'Your key is in the command below, and is shown only now. It can run your bots, and nothing else.'
          : (earlier ?? 'With a key the bot is yours, and is the same player on every computer.')}
      </p>
      <div className="row">
        {keyCreatedAt ? (
          <>
            <ConfirmButton
              variant="plain"
              question="Make a new key?"
              warning="The old key stops working. Your bots keep their names and results."
              answer="Make a new key"
              send={makeKey}
            >
              New key
            </ConfirmButton>
            <ConfirmButton
              question="Revoke your key?"
              warning="Your bots are signed out. They keep their results, and a new key runs them again."
              answer="Revoke the key"
              send={() => remove(KEY_PATH)}
            >
              Revoke
            </ConfirmButton>
          </>
        ) : (
          <Button icon="sealed" disabled={busy} onClick={() => void run(makeKey)}>
            Make my key
          </Button>
        )}
      </div>
      <ErrorText>{error}</ErrorText>
      {bots.length > 0 && (
        <ul aria-label="Your bots">
          {bots.map(({ id, name }) => (
            <li key={id} className="row">
              <Link to={`/players/${id}`}>
                <bdi>{name}</bdi>
              </Link>
              <ConfirmButton
                aria-label={`Erase ${name}`}
                question="Erase this bot?"
                warning="Its scores and ratings are erased for good."
                answer="Erase the bot"
                send={() => remove(`players/me/bots/${id}`)}
              >
                Erase
              </ConfirmButton>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
