import type { Room } from '@fairground/client';
import { counted, type Seat } from '@fairground/protocol';
import {
  Button,
  ConfirmButton,
  Emblem,
  ErrorText,
  freePlaces,
  Icon,
  membersOf,
  PlayerName,
  useRequest,
  useRoomState,
} from '@fairground/view';
import type { ReactNode } from 'react';
import { ShareLink } from '../share/share-link.tsx';
import styles from './lobby.module.css';

interface LobbyProps {
  room: Room;
  /** Undefined for a spectator. */
  playerId: string | undefined;
  /** The players of the last match who have left. */
  departed: Seat[];
}

/** For a lobby's creator. */
export function StartButtons({ room }: { room: Room }): ReactNode {
  const state = useRoomState(room);
  const { run, busy, error } = useRequest();
  const here = membersOf(state).filter(({ connected }) => connected).length;
  // A party of one is no party, so rivals are on offer at once.
  const offersRivals = state.offersRivals ?? (state.party && here === 1);
  return (
    <>
      {state.offersRivals && <p role="status">Nobody else has come yet.</p>}
      <div className="row centered">
        {offersRivals && (
          <Button
            variant="primary"
            disabled={busy}
            onClick={() => void run(() => room.start({ rivals: true }))}
          >
            Play the computer
          </Button>
        )}
        {here >= state.minPlayers && (
          <Button
            variant={offersRivals ? 'plain' : 'primary'}
            disabled={busy}
            onClick={() => void run(() => room.start())}
          >
            {state.party ? 'Start' : 'Start without the others'}
          </Button>
        )}
      </div>
      <ErrorText>{error}</ErrorText>
    </>
  );
}

export function Lobby({ room, playerId, departed }: LobbyProps): ReactNode {
  const state = useRoomState(room);
  const members = membersOf(state);
  const free = freePlaces(state);
  const hosting = playerId === state.creatorId;
  return (
    <div className="columns">
      <section className="panel stack" aria-label="Lobby">
        <h2 aria-live="polite">
          {free === 0 && 'Waiting for everybody to be here'}
          {free > 0 && `${state.party ? 'Room' : 'Waiting'} for ${counted(free, 'more player')}`}
        </h2>
        {departed.map((seat) => (
          <p key={seat.playerId} role="status">
            <PlayerName seat={seat} among={[...members, ...departed]} /> has left the room.
          </p>
        ))}
        <ul className={styles.seats}>
          {members.map(({ playerId: id, ...member }) => (
            <li key={id}>
              {member.emblem === undefined ? <Icon name="player" /> : <Emblem emblem={member.emblem} />}
              <p>
                <PlayerName seat={{ ...member, playerId: id }} among={members} />
                <span className="soft">{id === playerId ? ' (you)' : !member.connected && ' (away)'}</span>
              </p>
              {hosting && id !== null && id !== playerId && (
                <ConfirmButton
                  aria-label={`Remove ${member.name}`}
                  question="Remove this player?"
                  warning={
                    <>
                      <bdi>{member.name}</bdi> cannot take a seat in this room again.
                    </>
                  }
                  answer="Remove"
                  send={() => room.remove(id)}
                >
                  Remove
                </ConfirmButton>
              )}
            </li>
          ))}
          {Array.from({ length: state.party ? 0 : free }, (_, place) => (
            <li key={place} data-free>
              <Icon name="player" />
              <p>Free seat</p>
            </li>
          ))}
        </ul>
        <p className="soft">
          The match starts by itself when every seat is taken and everybody is here. A player who is on
          another page is called back.
        </p>
        {hosting && <StartButtons room={room} />}
      </section>
      {playerId !== undefined && (
        <section className="panel stack" aria-label="Invite">
          <h2>Invite a friend</h2>
          <ShareLink
            label="Invite link"
            path={`rooms/${room.id}#${room.invite ? `invite=${room.invite}` : 'join'}`}
          />
        </section>
      )}
    </div>
  );
}
