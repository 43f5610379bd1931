import type { Api } from '@fairground/client';
import {
  foldText,
  identitySchema,
  nameSchema,
  parseOrRefuse,
  type Identity,
  type Player,
  type Reply,
} from '@fairground/protocol';
import { rememberedStore, toast, useStore } from '@fairground/view';
import { z } from 'zod';
import { arcadeApi } from './join-code.ts';

/** The player that a new tab starts as. */
const defaultPlayer = rememberedStore('regular', identitySchema.nullable(), null);

/** This tab's player. */
export const identity = rememberedStore('player', identitySchema.nullable(), defaultPlayer.get(), 'tab');
// Pinned to the tab at once, so that a refresh keeps it whatever other tabs do.
if (identity.get()) identity.set(identity.get());

const MAX_EARLIER_PLAYERS = 100;

/** The players that this tab has been, newest first. A player has no password, so one that is dropped is lost. */
export const earlierPlayers = rememberedStore('earlier-players', z.array(identitySchema), [], 'tab');

// Another tab has renamed the player.
defaultPlayer.subscribe(() => {
  const [shared, own] = [defaultPlayer.get(), identity.get()];
  if (shared && shared.token === own?.token && shared.player.name !== own.player.name) identity.set(shared);
});

export function usePlayer(): Player | undefined {
  return useStore(identity)?.player;
}

/** The HTTP routes, called as this tab's player. */
export function api(): Api {
  return arcadeApi(identity.get()?.token);
}

/** The default player changes too if it is this tab's player, or if there is none. */
function update(next: Identity | null): void {
  const remembered = defaultPlayer.get();
  if (!remembered || remembered.token === identity.get()?.token) defaultPlayer.set(next);
  identity.set(next);
}

export function forgetUnknownPlayer(): void {
  if (!identity.get()) return;
  update(null);
  toast('This arcade no longer knows your player. Enter a name to play again.');
}

/** Makes this tab another player, and keeps the one that it was. Other tabs keep theirs. */
export function switchTo(next: Identity): void {
  const known = [identity.get() ?? [], earlierPlayers.get()].flat();
  earlierPlayers.set(
    known.filter(({ player }) => player.id !== next.player.id).slice(0, MAX_EARLIER_PLAYERS),
  );
  if (!defaultPlayer.get()) defaultPlayer.set(next);
  identity.set(next);
}

/** Makes a new player, whom no tab is yet. */
async function createPlayer(name: string): Promise<Reply<{ value: Identity }>> {
  const checked = parseOrRefuse(nameSchema, name, 'invalid_request');
  return checked.ok ? arcadeApi().createPlayer(checked.value) : checked;
}

/** The player of that name whom this tab is or has been, or else a new one. */
export async function findOrCreatePlayer(name: string): Promise<Reply<{ value: Identity }>> {
  const known = [identity.get() ?? [], earlierPlayers.get()].flat();
  const value = known.find(({ player }) => foldText(player.name) === foldText(name));
  return value ? { ok: true, value } : createPlayer(name);
}

/** Makes this tab a new player. */
export async function signUp(name: string): Promise<Reply> {
  const reply = await createPlayer(name);
  if (reply.ok) switchTo(reply.value);
  return reply;
}

/** Updates this tab's player to the name that the server has. */
export function notePlayer(player: Player): void {
  const own = identity.get();
  if (own?.player.id === player.id && own.player.name !== player.name) update({ ...own, player });
}

async function adopt(request: Promise<Reply<{ value: { player: Player } }>>): Promise<Reply> {
  const token = identity.get()?.token;
  const reply = await request;
  if (token === undefined || token !== identity.get()?.token) return reply;
  if (reply.ok) notePlayer(reply.value.player);
  else if (reply.error.code === 'invalid_token') forgetUnknownPlayer();
  return reply;
}

/** Picks up a rename made on another device. */
export async function refreshPlayer(): Promise<void> {
  if (identity.get()) await adopt(api().me());
}

export async function rename(name: string): Promise<Reply> {
  const checked = parseOrRefuse(nameSchema, name, 'invalid_request');
  return checked.ok ? adopt(api().rename(checked.value)) : checked;
}

/** The browser forgets the player first, so that signing out of a shared computer works offline too. */
export async function signOut(): Promise<void> {
  const asPlayer = api();
  update(null);
  await asPlayer.signOut();
}

export async function claimTransfer(code: string): Promise<Reply> {
  const reply = await arcadeApi().claimTransfer(code);
  if (!reply.ok) return reply;
  switchTo(reply.value);
  defaultPlayer.set(reply.value);
  return reply;
}
