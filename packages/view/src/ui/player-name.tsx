import type { Seat } from '@fairground/protocol';
import type { ReactNode } from 'react';
import styles from './player-name.module.css';

const TAG_LENGTH = 4;

type Named = Pick<Seat, 'name' | 'playerId'>;
/** A seat has a `kind`, and an entry in a list says whether it is a `bot`. */
export type Marked = Named & (Pick<Seat, 'kind'> | { bot: boolean });

export function tagOf(playerId: string): string {
  return `#${playerId.slice(-TAG_LENGTH)}`;
}

export function hasNamesake(seat: Named, among: readonly Named[]): boolean {
  const name = seat.name.toLowerCase();
  return among.some((other) => other.playerId !== seat.playerId && other.name.toLowerCase() === name);
}

export function BotMark(): ReactNode {
  return (
    <>
      {' '}
      <span className={styles.bot}>bot</span>
    </>
  );
}

/** A name, with a tag if somebody else `among` those on the page has it too, and a mark for a bot. */
export function PlayerName({ seat, among }: { seat: Marked; among: readonly Named[] }): ReactNode {
  return (
    <span className="wrap-anywhere">
      <bdi>{seat.name}</bdi>
      {seat.playerId !== null && hasNamesake(seat, among) && (
        <span className={styles.tag} translate="no">
          {' '}
          {tagOf(seat.playerId)}
        </span>
      )}
      {('kind' in seat ? seat.kind === 'bot' : seat.bot) && <BotMark />}
    </span>
  );
}
