import type { Api } from '@fairground/client';
import {
  identitySchema,
  nameSchema,
  parseOrRefuse,
  type Identity,
  type Player,
  type Reply,
} from '@fairground/protocol';
import { arcadeApi } from '../arcade/join-code.ts';
import { rememberedStore, useStore } from '../arcade/store.ts';
import { toast } from '../ui/toast.tsx';

/** The player that a new tab starts as. */
const regular = rememberedStore('regular', identitySchema.nullable(), null);

/** This tab's player. */
export const identity = rememberedStore('player', identitySchema.nullable(), regular.get(), 'tab');
// Pinned to the tab at once, so that a refresh keeps it whatever other tabs do.
if (identity.get()) identity.set(identity.get());

export function usePlayer(): Player | undefined {
  return useStore(identity)?.player;
}

/** The HTTP routes, called as this tab's player. */
export function api(): Api {
  return arcadeApi(identity.get()?.token);
}

/** The browser's regular follows along if it is this tab's player, or if there is none. */
function update(next: Identity | null): void {
  const remembered = regular.get();
  if (!remembered || remembered.token === identity.get()?.token) regular.set(next);
  identity.set(next);
}

export function forgetUnknownPlayer(): void {
  const name = identity.get()?.player.name;
  if (name === undefined) return;
  update(null);
  toast(`This arcade no longer knows ${name}. Enter a name to play again.`);
}

/** Makes this tab a new player. Other tabs keep theirs. */
export async function signUp(name: string): Promise<Reply> {
  const checked = parseOrRefuse(nameSchema, name, 'invalid_request');
  if (!checked.ok) return checked;
  const reply = await arcadeApi().createPlayer(checked.value);
  if (!reply.ok) return reply;
  if (!regular.get()) regular.set(reply.value);
  identity.set(reply.value);
  return reply;
}

async function adopt(request: Promise<Reply<{ value: { player: Player } }>>): Promise<Reply> {
  const token = identity.get()?.token;
  const reply = await request;
  if (token === undefined || token !== identity.get()?.token) return reply;
  if (reply.ok) update({ token, player: reply.value.player });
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
  regular.set(reply.value);
  identity.set(reply.value);
  return reply;
}
