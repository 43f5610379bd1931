import { counted, type RoomPage } from '@fairground/protocol';
import { Loading, onDemand } from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { findView } from '../api/catalog.ts';
import { connect } from '../api/connection.ts';
import { usePlayer } from '../api/identity.ts';
import { Deferred } from '../ui/deferred.tsx';
import styles from './live-rooms.module.css';
import { RoomCard } from './room-card.tsx';

const ShareDialog = onDemand(() => import('../share/share-dialog.tsx'));

const HallOfFame = onDemand(() => import('./hall-of-fame.tsx'));

export function LiveRooms(): ReactNode {
  const playerId = usePlayer()?.id;
  const [page, setPage] = useState<RoomPage>();
  const [shared, setShared] = useState<string>();
  // A new player brings a new connection.
  useEffect(() => connect().watchHall(setPage), [playerId]);

  const everybody = page?.rooms.flatMap((room) => room.seats) ?? [];
  return (
    <section className={`stack ${styles.live}`} aria-labelledby="live-now">
      <div className={`row ${styles.heading}`} data-live={!!page?.total}>
        <h2 id="live-now">Live now</h2>
        {page && page.total > 0 && (
          <p className="soft">
            {page.rooms.length < page.total && `${page.rooms.length} of `}
            {counted(page.total, 'room')}
          </p>
        )}
      </div>
      {!page && <Loading>Looking round the hall</Loading>}
      <Deferred fallback={null}>{page?.total === 0 && <HallOfFame />}</Deferred>
      <ul className={styles.rooms}>
        {page?.rooms
          .toSorted((a, b) => Number(b.open) - Number(a.open))
          .map((room) => {
            const gameView = findView(room.game);
            return (
              gameView && (
                <RoomCard
                  key={room.id}
                  {...{ room, gameView, everybody, playerId }}
                  onShare={() => setShared(room.id)}
                />
              )
            );
          })}
      </ul>
      <Deferred fallback={null}>
        {shared !== undefined && <ShareDialog roomId={shared} onClose={() => setShared(undefined)} />}
      </Deferred>
    </section>
  );
}
