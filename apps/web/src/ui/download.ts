import type { Api } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { save } from '@fairground/view';

/** Saves the file of a route under `/api/v1/`. A link could not carry the token, nor say why it was refused. */
export async function download(from: Api, path: string): Promise<Reply> {
  const reply = await from.download(path);
  if (reply.ok) save(reply.value, reply.value.name);
  return reply;
}
