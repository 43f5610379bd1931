import type { Connection, Room } from '@fairground/client';
import type { Reply, Visibility } from '@fairground/protocol';
import { useNavigate } from 'react-router';
import { connect } from '../arcade/connection.ts';
import { chosenVisibility } from './listing.tsx';

type Entered = Promise<Reply<{ room: Room }>>;

/** Usually `connection.create(game, options, settings)`. The settings hold the choice made with `ListingSwitch`. */
export type EnterRoom = (connection: Connection, settings: { visibility: Visibility }) => Entered;

/** Gives the function that creates or finds a room, as this tab's player, and goes to its page. */
export function useOpenRoom(): (enter: EnterRoom) => Entered {
  const navigate = useNavigate();
  return async (enter) => {
    const reply = await enter(connect(), { visibility: chosenVisibility.get() });
    if (reply.ok) await navigate(`/rooms/${reply.room.id}`);
    return reply;
  };
}
