// Organisers, groups and cards, made through the routes.
import { expect } from 'vitest';
import { ADMIN_TOKEN, call } from './admin.ts';
import { WireClient } from './wire-client.ts';

export const AS_HOST = ['--admin-token', ADMIN_TOKEN];

export function coded(code: string) {
  return { error: { code } };
}

export function signIn(url: string, { username, password }, more = {}) {
  return call(url, 'POST sessions', { username, password, ...more }, '');
}

/** A player with a generated login, signed in. */
export async function newMember(url: string, name: string) {
  const card = await call(url, 'POST admin/players', { name });
  return { ...card, token: (await signIn(url, card)).token };
}

export async function newOrganiser(url: string, name: string) {
  const member = await newMember(url, name);
  expect(await call(url, `PUT admin/players/${member.playerId}/organiser`)).toEqual({ status: 200 });
  return member;
}

export async function sendRoster(url: string, path: string, roster: string | Buffer, token = ADMIN_TOKEN) {
  const response = await fetch(`${url}api/v1/${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'text/csv' },
    body: roster,
  });
  return { ...(await response.json()), status: response.status };
}

export async function newGroup(url: string, name: string, realNames: string[], token = ADMIN_TOKEN) {
  const { id } = await call(url, 'POST groups', { name }, token);
  const { members } = await sendRoster(url, `groups/${id}/roster`, realNames.join('\n'), token);
  return { id, cards: members };
}

/** Signs in with a card, and connects. */
export async function connectAs(url: string, card) {
  const { token, player } = await signIn(url, card);
  return Object.assign(await WireClient.connect(url, { token }), { token, playerId: player.id });
}

export async function fetchText(url: string, path: string, token = '') {
  return (await fetch(`${url}api/v1/${path}`, { headers: { authorization: `Bearer ${token}` } })).text();
}
