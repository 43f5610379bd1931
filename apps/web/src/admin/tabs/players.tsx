import { adminPlayerSchema, ERASED_NAME, type AdminPlayer, type Card } from '@fairground/protocol';
import { Choice, tagOf } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Cards } from '../../groups/cards.tsx';
import { when } from '../../ui/format.ts';
import styles from '../admin.module.css';
import { change, type AdminAction } from '../context.ts';
import { ActionButton, Quoted, Row, SearchList } from '../list.tsx';
import { addingLogin, makingPassword, togglingOrganiser } from './player-logins.tsx';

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
          {who} loses any seat now, is taken out of contests and off the leaderboards, and is told why. You
          can lift the ban later. Unless the arcade is for members only, they can come back as a new guest.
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

function PlayerRow({ player, onCard }: { player: AdminPlayer; onCard: (card: Card) => void }): ReactNode {
  const { id, name, bot, banned, createdAt, login, owner } = player;
  const actions = actionsFor(player);
  return (
    <Row
      title={
        <>
          <bdi>{name}</bdi> {banned && <span className={styles.badge}>banned</span>}
        </>
      }
      facts={[
        tagOf(id),
        bot && (owner ? `bot of ${owner.name}` : 'bot'),
        !bot && !login && 'guest',
        login?.username ?? null,
        !!login?.singleSignOn && 'single sign-on',
        !!login?.organiser && 'organiser',
        `joined ${when(createdAt)}`,
      ]}
    >
      {login && (
        <ActionButton adminAction={togglingOrganiser(player)}>
          {login.organiser ? 'End the role' : 'Make organiser'}
        </ActionButton>
      )}
      {!bot && (
        <ActionButton adminAction={makingPassword(player, onCard)}>
          {login ? 'New card' : 'Give a login'}
        </ActionButton>
      )}
      <ActionButton adminAction={actions.rename}>Rename</ActionButton>
      <ActionButton adminAction={banned ? actions.unban : actions.ban}>
        {banned ? 'Unban' : 'Ban'}
      </ActionButton>
      <ActionButton adminAction={actions.erase}>Erase</ActionButton>
    </Row>
  );
}

const FILTERS = ['everybody', 'organisers', 'banned'] as const;
type Filter = (typeof FILTERS)[number];

const EMPTY_TEXTS: Record<Filter, string> = {
  everybody: 'Nobody has signed in yet.',
  organisers: 'There are no organisers. Any player with a login can be made one.',
  banned: 'Nobody is banned.',
};

export function Players(): ReactNode {
  const [filter, setFilter] = useState<Filter>('everybody');
  const [card, setCard] = useState<Card>();
  return (
    <>
      <SearchList
        path="players"
        schema={adminPlayerSchema}
        label="Find a player by name, username or #tag"
        query={filter === 'everybody' ? {} : { [filter]: 'true' }}
        empty={EMPTY_TEXTS[filter]}
        keyOf={({ id }) => id}
        row={(player) => <PlayerRow player={player} onCard={setCard} />}
      >
        {() => (
          <div className={`row ${styles.toolbar}`}>
            <Choice label="Show" options={FILTERS} value={filter} onChange={setFilter} />
            <ActionButton adminAction={addingLogin(setCard)}>Add a player</ActionButton>
          </div>
        )}
      </SearchList>
      {card && <Cards cards={[card]} onClose={() => setCard(undefined)} />}
    </>
  );
}
