import { Button, ButtonLink, onDemand, type IconName } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { usePlayer } from '../api/identity.ts';
import { useArcadeName } from '../api/server-info.ts';
import { Deferred } from '../ui/deferred.tsx';
import { SoundSwitch } from '../ui/sound-switch.tsx';
import styles from './app.module.css';
import { ServerDialog } from './server-dialog.tsx';

const PlayerDialog = onDemand(() => import('../players/player-dialog.tsx'));

const LINKS: { path: string; title: string; icon: IconName }[] = [
  { path: '/contests', title: 'Contests', icon: 'bracket' },
  { path: '/leaderboards', title: 'Scores', icon: 'trophy' },
  { path: '/tv', title: 'TV', icon: 'tv' },
  { path: '/bots', title: 'Bots', icon: 'code' },
];

/** A link to a fragment would resolve against the page's `<base>`, and lead to the hall. */
function skipToPage(): void {
  const main = document.querySelector('main');
  if (!main) return;
  // Only for now, or any click on the page would move the focus here.
  main.tabIndex = -1;
  main.addEventListener('blur', () => main.removeAttribute('tabindex'), { once: true });
  main.focus();
}

export function Header(): ReactNode {
  const player = usePlayer();
  const { pathname } = useLocation();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const [dialog, setDialog] = useState<'player' | 'server'>();
  const close = (): void => setDialog(undefined);
  return (
    <header className={styles.header}>
      <div className={styles.skip}>
        <Button onClick={skipToPage}>Skip to the page</Button>
      </div>
      <Link to="/" className={styles.home} onClick={() => setMenuOpen(false)}>
        <img src="icon.svg" alt="" width="28" height="28" />
        <bdi className="truncate">{useArcadeName()}</bdi>
      </Link>
      <div className={styles.menu}>
        <Button
          variant="quiet"
          icon="menu"
          aria-expanded={isMenuOpen}
          onClick={() => setMenuOpen(!isMenuOpen)}
        >
          Menu
        </Button>
      </div>
      <nav className={styles.places} aria-label="Arcade" data-open={isMenuOpen}>
        {LINKS.map(({ path, title, icon }) => (
          <ButtonLink
            key={path}
            to={path}
            variant="quiet"
            icon={icon}
            aria-current={pathname === path && 'page'}
            onClick={() => setMenuOpen(false)}
          >
            {title}
          </ButtonLink>
        ))}
        <Button variant="quiet" icon="server" onClick={() => setDialog('server')}>
          Server
        </Button>
      </nav>
      <SoundSwitch iconOnly="phone" />
      <Button
        variant="quiet"
        icon="player"
        aria-label={player && `Player: ${player.name}`}
        onClick={() => setDialog('player')}
      >
        {player ? (
          <bdi className={`truncate ${styles.playerName}`}>{player.name}</bdi>
        ) : (
          <span className={`truncate ${styles.playerName}`}>Sign in</span>
        )}
      </Button>
      <Deferred fallback={null}>{dialog === 'player' && <PlayerDialog onClose={close} />}</Deferred>
      {/* It is part of the first load, since it is wanted most when this server is down. */}
      {dialog === 'server' && <ServerDialog onClose={close} />}
    </header>
  );
}
