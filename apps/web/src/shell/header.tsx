import { lazy, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useStore } from '../arcade/store.ts';
import { usePlayer } from '../player/identity.ts';
import { soundOn } from '../sound/speaker.ts';
import { Button, ButtonLink, type ButtonLook } from '../ui/button.tsx';
import { Deferred } from '../ui/deferred.tsx';
import styles from './app.module.css';

const PlayerDialog = lazy(() => import('../player/player-dialog.tsx'));
const ServerDialog = lazy(() => import('./server-dialog.tsx'));

export function SoundSwitch({ iconOnly }: Pick<ButtonLook, 'iconOnly'>): ReactNode {
  const sound = useStore(soundOn);
  return (
    <Button
      variant="quiet"
      icon={sound ? 'sound' : 'muted'}
      iconOnly={iconOnly}
      role="switch"
      aria-checked={sound}
      onClick={() => soundOn.set(!sound)}
    >
      Sound
    </Button>
  );
}

export function Header(): ReactNode {
  const player = usePlayer();
  const [dialog, setDialog] = useState<'player' | 'server'>();
  const close = (): void => setDialog(undefined);
  return (
    <header className={styles.header}>
      <Link to="/" className={styles.home}>
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>Fairground</span>
      </Link>
      <nav className={styles.places} aria-label="Arcade">
        <ButtonLink to="/tournaments" variant="quiet" icon="bracket">
          Tournaments
        </ButtonLink>
        <ButtonLink to="/leaderboards" variant="quiet" icon="trophy">
          Scores
        </ButtonLink>
        <ButtonLink to="/tv" variant="quiet" icon="tv">
          TV
        </ButtonLink>
        <ButtonLink to="/bots" variant="quiet" icon="code">
          Bots
        </ButtonLink>
      </nav>
      <Button variant="quiet" icon="server" iconOnly="phone" onClick={() => setDialog('server')}>
        Server
      </Button>
      <SoundSwitch iconOnly="phone" />
      <Button
        variant="quiet"
        icon="player"
        aria-label={player && `Player: ${player.name}`}
        onClick={() => setDialog('player')}
      >
        <bdi className={styles.playerName}>{player?.name ?? 'Sign in'}</bdi>
      </Button>
      <Deferred fallback={null}>
        {dialog === 'player' && <PlayerDialog onClose={close} />}
        {dialog === 'server' && <ServerDialog onClose={close} />}
      </Deferred>
    </header>
  );
}
