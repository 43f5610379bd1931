import type { Api } from '@fairground/client';
import type { Identity } from '@fairground/protocol';
import { Option } from 'commander';
import { Failure } from 'fairground/game';
import { read } from 'read';
import { withAccessHint } from './address.ts';

/** The password has no flag, since other users of a computer can see a command's arguments. */
export function usernameOption(): Option {
  return new Option(
    '--username <name>',
    'sign in with this login; the password is asked for, or read from FAIRGROUND_PASSWORD',
  ).env('FAIRGROUND_USERNAME');
}

async function askPassword(username: string): Promise<string> {
  if (!process.stdin.isTTY)
    throw new Failure('Put the password in FAIRGROUND_PASSWORD, or run this in a terminal.');
  return read({ prompt: `Password for ${username}:`, silent: true, output: process.stderr }).catch(() => {
    throw new Failure('No password was given.');
  });
}

/** The session is temporary, so one that a killed command leaves behind ends by itself. */
export async function signInAs(api: Api, username: string): Promise<Identity> {
  const reply = await api.signIn(
    username,
    process.env.FAIRGROUND_PASSWORD || (await askPassword(username)),
    true,
  );
  if (!reply.ok) throw new Failure(withAccessHint(reply.error));
  return reply.value;
}
