import { sleep } from '@fairground/client/sleep';
import { isUnreachable, RETRY_MS } from '@fairground/view';
import { arcadeApi } from './arcade-api.ts';
import { screenKey } from './identity.ts';

export async function serverAnswers(): Promise<boolean> {
  const reply = await arcadeApi(screenKey.get() || undefined).server();
  return reply.ok || !isUnreachable(reply.error);
}

let polling: Promise<void> | undefined;

/** Resolves the next time that the server answers. Everything that waits shares one request every `RETRY_MS`. */
export function serverIsBack(): Promise<void> {
  return (polling ??= (async () => {
    do await sleep(RETRY_MS);
    while (!(await serverAnswers()));
    polling = undefined;
  })());
}
