import type { Seat } from '@fairground/protocol';
import {
  Button,
  Dialog,
  PartyName,
  TimerBar,
  useSnapshot,
  type GameView,
  type SnapshotSource,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { ARCADE_URL } from '../api/address.ts';
import { joinCode, withJoinCode } from '../api/join-code.ts';
import { QrCode } from '../share/qr-code.tsx';
import { ShareLink, useReachableAddress } from '../share/share-link.tsx';
import { hasTouchScreen } from './pad-choice.ts';
import styles from './screen.module.css';

/** An unlisted room's or night's id is too long to type. */
const SHORT_CODE = 6;
/** The letters that fit on one line of a lobby's title, at its full size. */
const SHORT_TITLE = 16;

/** A 16:9 picture that is as large as its parent allows. What is in it is sized in em, and so grows with it. */
export function Screen({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.screen} data-screen>
      <div>{children}</div>
    </div>
  );
}

interface JoinProps {
  /** With no leading slash. */
  path: string;
  /** What can be typed at `/go` in place of the link. */
  code: string | undefined;
}

/** The QR code, and the address and short code for those who type. */
export function JoinCard({ path, code }: JoinProps): ReactNode {
  const reachable = useReachableAddress();
  const base = reachable ?? ARCADE_URL.href;
  const [isAsking, setAsking] = useState(false);
  return (
    <aside className={styles.join} aria-label="Join in">
      {reachable && <QrCode text={withJoinCode(new URL(path, base))} />}
      {reachable === null && (
        <Button icon="qr" onClick={() => setAsking(true)}>
          Add a QR code
        </Button>
      )}
      {code?.length === SHORT_CODE && (
        <p translate="no">
          <span>{base.replace(/^https?:\/\//, '')}go</span>
          <output aria-label="Code">{code}</output>
          {joinCode.get() && <span>Join code: {joinCode.get()}</span>}
        </p>
      )}
      {isAsking && (
        <Dialog title="A QR code to join" onClose={() => setAsking(false)}>
          <ShareLink label="Link" path={path} />
        </Dialog>
      )}
    </aside>
  );
}

interface GatheringProps extends JoinProps {
  title: string;
  players: (Pick<Seat, 'name' | 'playerId' | 'emblem'> & { bot: boolean })[];
  /** A line under the players. */
  children: ReactNode;
}

/** The lobby: how to join, and each player as they do. */
export function Gathering({ title, players, children, ...join }: GatheringProps): ReactNode {
  return (
    <div className={styles.gathering}>
      <JoinCard {...join} />
      <h2 className="wrap-anywhere" data-long={title.length > SHORT_TITLE}>
        <bdi>{title}</bdi>
      </h2>
      <ul
        aria-label="Players"
        data-size={players.length > 36 ? 'small' : players.length > 12 ? 'medium' : 'large'}
      >
        {players.map((player) => (
          <li key={player.playerId}>
            <PartyName seat={player} among={players} />
          </li>
        ))}
      </ul>
      <p role="status">{children}</p>
    </div>
  );
}

/** What a room is told before a round. A mode that is no party mode is explained by its aim. */
export function explanationOf({ party, howToPlay }: GameView, isParty: boolean): string[] {
  return isParty && party ? party.explanation : [howToPlay.aim, 'Play on your own screen.'];
}

interface ExplanationProps {
  source: SnapshotSource;
  gameView: GameView;
  /** Stands over the title. */
  label?: string;
}

export function Explanation({ source, gameView, label }: ExplanationProps): ReactNode {
  const { timer, party = false, options } = useSnapshot(source);
  return (
    <section className={styles.explanation} aria-label="How to play" data-party={party}>
      <div className="artwork" aria-hidden="true">
        <gameView.Artwork />
      </div>
      <div>
        <p>{label}</p>
        <h2>{(party && gameView.party?.title) || `${gameView.title}: ${gameView.describeRoom(options)}`}</h2>
        <ul>
          {explanationOf(gameView, party).map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        {timer ? <TimerBar timer={timer} label="Time until the start" /> : <p>Paused</p>}
      </div>
    </section>
  );
}

/** The rules and the keys in a line, for a player who has the full picture. */
export function PartyHint({ gameView: { party } }: { gameView: GameView }): ReactNode {
  const { fire, special } = party?.keys ?? {};
  return (
    <p className="hint" style={{ textAlign: 'center' }}>
      {party?.explanation.join(' ')}{' '}
      {party?.keys && !hasTouchScreen() && (
        <>
          <kbd>↑ ← ↓ →</kbd> Move <kbd>Space</kbd> {fire} <kbd>Shift</kbd> {special}
        </>
      )}
    </p>
  );
}
