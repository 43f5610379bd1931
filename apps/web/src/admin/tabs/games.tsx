import {
  adminGamesSchema,
  installedGameSchema,
  type AboutGame,
  type AdminGames,
  type InstalledGame,
  type Reply,
  type SettingsResponse,
} from '@fairground/protocol';
import { Button, ButtonLink, ErrorText, Loading, Switch, toast, useRequest } from '@fairground/view';
import type { ReactNode } from 'react';
import { askServer } from '../../api/server-info.ts';
import { refreshServerValues, useServerValue } from '../../api/use-server-value.ts';
import { PackageArtwork } from '../../installed/artwork.tsx';
import { CHECK_WAIT_MS, PackagePicker } from '../../installed/package-picker.tsx';
import { download } from '../../ui/download.ts';
import { when } from '../../ui/format.ts';
import styles from '../admin.module.css';
import { change, type AdminAction } from '../context.ts';
import { ActionButton, Quoted, Row } from '../list.tsx';
import { adminApi } from '../sign-in.tsx';
import { saveSettings } from '../use-settings.ts';

const OUTCOMES: Record<InstalledGame['outcome'], string> = {
  installed: 'is in the hall.',
  updated: 'is updated. Matches that have begun keep their version.',
  unchanged: 'is installed already, in this very version.',
};

async function install(method: string, path: string, file?: Blob): Promise<Reply> {
  const reply = await adminApi().request(method, `admin/${path}`, installedGameSchema, file, CHECK_WAIT_MS);
  await Promise.all([refreshServerValues(), askServer()]);
  if (reply.ok) toast(`${reply.value.game.title} ${OUTCOMES[reply.value.outcome]}`);
  return reply;
}

function GameRow({
  game,
  facts,
  children,
}: {
  game: AboutGame;
  facts: (string | false | null)[];
  children: ReactNode;
}): ReactNode {
  const picture = (
    <div className={`artwork ${styles.artwork}`}>{game.artwork && <PackageArtwork svg={game.artwork} />}</div>
  );
  return (
    <Row picture={picture} title={<bdi>{game.title}</bdi>} facts={[game.id, ...facts]}>
      {children}
    </Row>
  );
}

function RequestButton({ send, children }: { send: () => Promise<Reply>; children: string }): ReactNode {
  const { run, busy, error } = useRequest();
  return (
    <>
      <Button disabled={busy} onClick={() => void run(send)}>
        {children}
      </Button>
      <ErrorText>{error}</ErrorText>
    </>
  );
}

function InstalledRow({
  game,
  disabled,
}: {
  game: AdminGames['installed'][number];
  disabled: string[];
}): ReactNode {
  const { id, title, failure } = game;
  const { run, error } = useRequest();
  const isOn = !disabled.includes(id);
  const removal: AdminAction = {
    title: 'Remove this game?',
    text: (
      <>
        <Quoted>{title}</Quoted> leaves the hall, and its rooms close, except in contests. Its tournaments and
        challenges go on until they end or you cancel them. A game night finishes the round that it is
        playing. The game’s replays still play, and its scores come back if it is installed again.
      </>
    ),
    action: 'Remove the game',
    done: 'The game is removed.',
    send: () => change('DELETE', `games/${id}`).finally(askServer),
  };
  return (
    <GameRow
      game={game}
      facts={[`first installed ${when(game.installedAt)}`, !isOn && failure && `It kept failing: ${failure}`]}
    >
      <Switch
        label="In the hall"
        checked={isOn}
        onChange={(on) =>
          void run(() =>
            saveSettings({
              disabledGames: on ? disabled.filter((other) => other !== id) : [...disabled, id],
            }),
          )
        }
      />
      <RequestButton send={() => download(adminApi(), `admin/packages/${game.package}`)}>
        Download
      </RequestButton>
      <ActionButton adminAction={removal}>Remove</ActionButton>
      <ErrorText>{error}</ErrorText>
    </GameRow>
  );
}

function WaitingRow({
  game,
  replaced,
}: {
  game: AdminGames['waiting'][number];
  replaced?: AboutGame;
}): ReactNode {
  const path = `submissions/${game.submission}`;
  const title = <Quoted>{game.title}</Quoted>;
  const approval: AdminAction = {
    title: 'Approve this game?',
    text: replaced ? (
      <>
        It has the id of the installed game <Quoted>{replaced.title}</Quoted>, so it replaces that game and
        keeps its scores.
      </>
    ) : (
      <>{title} goes into the hall, for everybody.</>
    ),
    action: replaced ? 'Replace the game' : 'Approve the game',
    done: 'The game is installed.',
    send: () => change('POST', `${path}/approve`).finally(askServer),
  };
  const refusal: AdminAction = {
    title: 'Decline this game?',
    text: <>The author of {title} can hand it in again.</>,
    field: { label: 'A note for the author', initial: '' },
    action: 'Decline the game',
    done: 'The game is declined.',
    send: (note) => change('POST', `${path}/decline`, { note }),
  };
  return (
    <GameRow
      game={game}
      facts={[`by ${game.author.name}`, when(game.createdAt), !!replaced && 'replaces an installed game']}
    >
      <ButtonLink to={`/try/${game.package}#${game.submission}`} target="_blank" icon="play">
        Try
      </ButtonLink>
      <ActionButton adminAction={approval}>Approve</ActionButton>
      <ActionButton adminAction={refusal}>Decline</ActionButton>
    </GameRow>
  );
}

function Section({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul className={`stack ${styles.list}`} aria-label={title}>
        {children}
      </ul>
    </>
  );
}

export function Games({ settings }: { settings: SettingsResponse }): ReactNode {
  const { value, error } = useServerValue(
    () => adminApi().request('GET', 'admin/games', adminGamesSchema),
    'games',
    true,
  );
  if (!value) return error ? <ErrorText>{error.message}</ErrorText> : <Loading />;
  const installedAs = (id: string): AboutGame | undefined => value.installed.find((game) => game.id === id);
  return (
    <>
      <p className="soft">
        A game is one <code>.fgame</code> file. It is checked first, and always runs in a sandbox. A file with
        the id of an installed game updates that game.
      </p>
      <PackagePicker label="Upload a game" send={(file) => install('POST', 'games', file)} />
      <Section title="Handed in">
        {value.waiting.map((game) => (
          <WaitingRow key={game.submission} game={game} replaced={installedAs(game.id)} />
        ))}
      </Section>
      <Section title="Ready to install">
        {value.available.map((game) => (
          <GameRow key={game.id} game={game} facts={[game.tagline]}>
            <RequestButton send={() => install('PUT', `games/${game.id}`)}>
              {installedAs(game.id) ? 'Update' : 'Install'}
            </RequestButton>
          </GameRow>
        ))}
      </Section>
      <Section title="Installed">
        {value.installed.map((game) => (
          <InstalledRow key={game.id} game={game} disabled={settings.disabledGames} />
        ))}
      </Section>
    </>
  );
}
