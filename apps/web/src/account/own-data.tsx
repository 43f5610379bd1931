import type { Player, Reply } from '@fairground/protocol';
import { Answers, Button, Dialog, ErrorText, toast, useRequest } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { z } from 'zod';
import { disconnect } from '../api/connection.ts';
import { api, forgetSessions } from '../api/identity.ts';
import { PasswordField } from '../sign-in/fields.tsx';
import { download } from '../ui/download.ts';

interface OwnDataProps {
  player: Player;
  hasPassword: boolean;
}

function EraseDialog({ player, hasPassword, onClose }: OwnDataProps & { onClose: () => void }): ReactNode {
  const [password, setPassword] = useState('');
  const navigate = useNavigate();
  async function erase(): Promise<Reply> {
    // Or the socket would hear first, and report it as a session that has ended.
    disconnect();
    const reply = await api().request('DELETE', 'players/me', z.object({}), {
      password: password || undefined,
    });
    if (!reply.ok) return reply;
    forgetSessions((session) => session.player.id === player.id);
    toast('Your player has been erased.');
    await navigate('/', { replace: true });
    return reply;
  }
  return (
    <Dialog title="Erase your player?" onClose={onClose}>
      <p>
        This erases <bdi>{player.name}</bdi> for good, with all scores, ratings, marks, scenes and bots, and
        takes you out of your groups. It cannot be undone.
      </p>
      {hasPassword && <PasswordField label="Your password" value={password} onChange={setPassword} />}
      <Answers answer="Erase for good" send={erase} onClose={onClose} />
    </Dialog>
  );
}

export function OwnData(props: OwnDataProps): ReactNode {
  const [isErasing, setErasing] = useState(false);
  const { run, busy, error } = useRequest();
  return (
    <section className="panel stack">
      <h2>Your data</h2>
      <p className="soft">Download all that the arcade stores about you, or have it erased.</p>
      <div className="row">
        <Button
          icon="download"
          disabled={busy}
          onClick={() => void run(() => download(api(), 'players/me/data'))}
        >
          Download my data
        </Button>
        <Button onClick={() => setErasing(true)}>Erase my player</Button>
      </div>
      <ErrorText>{error}</ErrorText>
      {isErasing && <EraseDialog {...props} onClose={() => setErasing(false)} />}
    </section>
  );
}
