import {
  adminRoomSchema,
  adminTournamentSchema,
  type AdminRoom,
  type AdminTournament,
} from '@fairground/protocol';
import { ButtonLink } from '@fairground/view';
import type { ReactNode } from 'react';
import { findView } from '../../api/catalog.ts';
import { when } from '../../ui/format.ts';
import { change } from '../context.ts';
import { ActionButton, Quoted, Row, SearchList } from '../list.tsx';

function titleOf(game: string): string {
  return findView(game)?.title ?? game;
}

function RoomRow({
  id,
  game,
  members,
  visibility,
  spectating,
  tournamentId,
  createdAt,
}: AdminRoom): ReactNode {
  const names = members.map(({ name }) => name).join(', ');
  const consequence = tournamentId && ' The contest then opens a new room, where the match is played again.';
  return (
    <Row
      title={<bdi>{names}</bdi>}
      facts={[
        titleOf(game),
        visibility === 'unlisted' && 'unlisted',
        !spectating && 'spectating off',
        tournamentId && 'in a contest',
        members.some(({ playerId }) => playerId === null) && 'line port',
        `opened ${when(createdAt)}`,
      ]}
    >
      {spectating && (
        <ButtonLink to={`/rooms/${id}`} target="_blank" icon="eye">
          Watch
        </ButtonLink>
      )}
      <ActionButton
        adminAction={{
          title: 'Close this room?',
          text: (
            <>
              The match of <Quoted>{names}</Quoted> ends now, and all in the room are told that the admin
              closed it.{consequence}
            </>
          ),
          action: 'Close the room',
          done: 'The room is closed.',
          send: () => change('DELETE', `rooms/${id}`),
        }}
      >
        Close
      </ActionButton>
    </Row>
  );
}

export function Rooms(): ReactNode {
  return (
    <SearchList
      path="rooms"
      schema={adminRoomSchema}
      label="Find a room by a name in it"
      empty="No room is open."
      live
      keyOf={({ id }) => id}
      row={RoomRow}
    />
  );
}

function ContestRow({
  id,
  title,
  game,
  status,
  visibility,
  organiser,
  createdAt,
}: AdminTournament): ReactNode {
  return (
    <Row
      title={<bdi>{title}</bdi>}
      facts={[
        titleOf(game),
        status,
        visibility === 'unlisted' && 'unlisted',
        when(createdAt),
        `by ${organiser.name}`,
      ]}
    >
      <ButtonLink to={`/go/${id}`} target="_blank" icon="eye">
        Open
      </ButtonLink>
      <ActionButton
        adminAction={{
          title: 'Cancel this contest?',
          text: (
            <>
              <Quoted>{title}</Quoted> stops now, with no winner, and its matches end. The results so far stay
              on its page.
            </>
          ),
          action: 'Cancel the contest',
          done: 'The contest is cancelled.',
          final: true,
          send: () => change('POST', `tournaments/${id}/cancel`),
        }}
      >
        Cancel
      </ActionButton>
    </Row>
  );
}

export function Contests(): ReactNode {
  return (
    <SearchList
      path="tournaments"
      schema={adminTournamentSchema}
      label="Find a contest"
      empty="No contest is going on."
      live
      keyOf={({ id }) => id}
      row={ContestRow}
    />
  );
}
