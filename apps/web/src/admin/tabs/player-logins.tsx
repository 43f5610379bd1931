import { cardSchema, type AdminPlayer, type Card, type Reply } from '@fairground/protocol';
import { tagOf } from '@fairground/view';
import { change, type AdminAction } from '../context.ts';
import { Quoted } from '../list.tsx';
import { adminApi } from '../sign-in.tsx';

type ShowCard = (card: Card) => void;

async function makeCard(show: ShowCard, path: string, body?: object): Promise<Reply> {
  const reply = await adminApi().request('POST', path, cardSchema, body);
  if (reply.ok) show(reply.value);
  return reply;
}

export function addingLogin(show: ShowCard): AdminAction {
  return {
    title: 'Add a player with a login',
    text: 'You get a card with a username and a password. For a whole class, make a group instead.',
    field: { label: 'The name that others will see', initial: '' },
    action: 'Add',
    done: 'The player is added.',
    send: (name) => makeCard(show, 'admin/players', { name }),
  };
}

export function makingPassword({ id, name, login }: AdminPlayer, show: ShowCard): AdminAction {
  return {
    title: login ? 'Reset this password?' : 'Give this guest a login?',
    text: (
      <>
        <Quoted>{name}</Quoted> {tagOf(id)} is signed out everywhere, and you get a card with a new password.
        They keep their history.
      </>
    ),
    action: 'Make a card',
    done: 'The card is made.',
    send: () => makeCard(show, `admin/players/${id}/password`),
  };
}

export function togglingOrganiser({ id, name, login }: AdminPlayer): AdminAction {
  const isOne = login?.organiser;
  return {
    title: isOne ? 'Take the role of organiser away?' : 'Make this player an organiser?',
    text: (
      <>
        <Quoted>{name}</Quoted> {login?.username ? `(${login.username})` : tagOf(id)}{' '}
        {isOne
          ? 'can no longer see any group. The groups stay, under Groups.'
          : 'can make groups, and gets real names and passwords for those. They find “Your groups” under their own name.'}
      </>
    ),
    action: isOne ? 'Take the role away' : 'Make an organiser',
    done: isOne ? 'The player is no longer an organiser.' : 'The player is an organiser.',
    send: () => change(isOne ? 'DELETE' : 'PUT', `players/${id}/organiser`),
  };
}
