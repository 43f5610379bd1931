import { sleep } from '@fairground/client/sleep';
import type { Reply } from '@fairground/protocol';
import { useEffect, useEffectEvent, useState } from 'react';
import { isPassing, RETRY_MS } from './retry.ts';

/** Reports each answer, and asks again while the server is away or busy. Returns the function that stops it. */
export function askUntilAnswered<Answer extends Reply>(
  ask: () => Promise<Answer>,
  report: (answer: Answer) => void,
): () => void {
  const stopping = new AbortController();
  const isWanted = (): boolean => !stopping.signal.aborted;
  void (async () => {
    while (isWanted()) {
      const answer = await ask();
      if (isWanted()) report(answer);
      const reply: Reply = answer;
      if (reply.ok || !isPassing(reply.error)) return;
      await sleep(RETRY_MS);
    }
  })();
  return () => stopping.abort();
}

/** What a page needs from the server, asked for afresh when `key` changes. Undefined until the first answer. */
export function useAnswer<Answer extends Reply>(key: string, ask: () => Promise<Answer>): Answer | undefined {
  const [latest, setLatest] = useState<{ key: string; answer: Answer }>();
  const send = useEffectEvent(ask);
  useEffect(
    () =>
      askUntilAnswered(
        () => send(),
        (answer) => setLatest({ key, answer }),
      ),
    [key],
  );
  return latest?.key === key ? latest.answer : undefined;
}
