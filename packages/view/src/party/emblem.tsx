import type { ComponentProps, ReactNode } from 'react';
import { hasNamesake, tagOf, type PlayerName } from '../ui/player-name.tsx';
import { lookOf } from './emblems.ts';
import styles from './party.module.css';

/** A player's colour and shape, as large as the text around it. */
export function Emblem({ emblem }: { emblem: number }): ReactNode {
  const { color, path, title } = lookOf(emblem);
  return (
    <svg className={styles.emblem} viewBox="-12 -12 24 24" role="img" aria-label={title}>
      <path d={path} fill={color} />
    </svg>
  );
}

type NameProps = ComponentProps<typeof PlayerName>;

/** An emblem and a name on one line. A long name is cut short, but never the tag that tells namesakes apart. */
export function PartyName({ seat, among }: NameProps & { seat: { emblem?: number } }): ReactNode {
  return (
    <span className={styles.name}>
      {seat.emblem !== undefined && <Emblem emblem={seat.emblem} />}
      <bdi className="truncate">{seat.name}</bdi>
      {seat.playerId !== null && hasNamesake(seat, among) && (
        <small translate="no">{tagOf(seat.playerId)}</small>
      )}
    </span>
  );
}
