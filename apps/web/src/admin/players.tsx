import { adminPlayerSchema, ERASED_NAME, type AdminPlayer } from '@fairground/protocol';
import { Switch, tagOf } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { when } from '../ui/format.ts';
import styles from './admin.module.css';
import { change, type AdminAction } from './context.ts';
import { ActionButton, Quoted, Row, SearchList } from './list.tsx';

function actionsFor({ id, name }: AdminPlayer): Record<'rename' | 'ban' | 'unban' | 'erase', AdminAction> {
  const who = (
    <>
      <Quoted>{name}</Quoted> {tagOf(id)}
    </>
  );
  return {
    rename: {
      title: 'Rename this player',
      text: (
        <>
          {who} gets the new name in live rooms, past matches and leaderboards, and cannot take the old one
          back. To keep a name from everybody, hide it under Names.
        </>
      ),
      field: { label: 'New name', initial: name },
      action: 'Rename',
      done: 'The player is renamed.',
      send: (typed) => change('PATCH', `players/${id}`, { name: typed }),
    },
    ban: {
      title: 'Ban this player?',
      text: (
        <>
          {who} loses any seat now, is taken out of tournaments and off the leaderboards, and is told why. You
          can lift the ban later. It does not stop them signing in as a new player.
        </>
      ),
      action: 'Ban the player',
      done: 'The player is banned.',
      send: () => change('PUT', `players/${id}/ban`),
    },
    unban: {
      title: 'Lift this ban?',
      text: <>{who} can play again after reloading the page, and their scores come back.</>,
      action: 'Lift the ban',
      done: 'The ban is lifted.',
      send: () => change('DELETE', `players/${id}/ban`),
    },
    erase: {
      title: 'Erase this player?',
      text: (
        <>
          {who} is signed out, and their name, scores, ratings and scenes are deleted. Matches stay for the
          others who played in them, with “{ERASED_NAME}” in that seat.
        </>
      ),
      action: 'Erase the player',
      done: 'The player is erased.',
      final: true,
      send: () => change('DELETE', `players/${id}`),
    },
  };
}

function PlayerRow(player: AdminPlayer): ReactNode {
  const { id, name, bot, banned, createdAt } = player;
  const orders = actionsFor(player);
  return (
    <Row
      title={
        <>
          <bdi>{name}</bdi> {banned && <span className={styles.badge}>banned</span>}
        </>
      }
      facts={[tagOf(id), bot && 'bot', `joined ${when(createdAt)}`]}
    >
      <ActionButton adminAction={orders.rename}>Rename</ActionButton>
      <ActionButton adminAction={banned ? orders.unban : orders.ban}>{banned ? 'Unban' : 'Ban'}</ActionButton>
      <ActionButton adminAction={orders.erase}>Erase</ActionButton>
    </Row>
  );
}

export function Players(): ReactNode {
  const [banned, setBanned] = useState(false);
  return (
    <SearchList
      path="players"
      schema={adminPlayerSchema}
      label="Find a player by name or #tag"
      query={{ banned: String(banned) }}
      empty={banned ? 'Nobody is banned.' : 'Nobody has signed in yet.'}
      keyOf={({ id }) => id}
      row={PlayerRow}
    >
      {() => <Switch label="Only banned players" checked={banned} onChange={setBanned} />}
    </SearchList>
  );
}
