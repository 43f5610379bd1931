import type { Connection, Room } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { useNavigate } from 'react-router';
import { connect } from '../arcade/connection.ts';

export type Entered = Promise<Reply<{ room: Room }>>;

/** Gives the function that creates or finds a room, as this tab's player, and goes to its page. */
export function useOpenRoom(): (enter: (connection: Connection) => Entered) => Entered {
  const navigate = useNavigate();
  return async (enter) => {
    const reply = await enter(connect());
    if (reply.ok) await navigate(`/rooms/${reply.room.id}`);
    return reply;
  };
}
