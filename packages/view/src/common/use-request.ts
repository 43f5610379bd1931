import type { ErrorBody, Reply } from '@fairground/protocol';
import { useEffect, useState } from 'react';
import { isUnreachable } from './errors.ts';
import { useAppHost } from './host.ts';

interface Request {
  run: <Answer extends Reply>(send: () => Promise<Answer>) => Promise<Answer>;
  /** Forgets the error, as when what it was about has been changed. */
  clear: () => void;
  busy: boolean;
  /** Why the last request was refused. That the server cannot be reached is dropped once it can. */
  error: string | undefined;
}

/** The state of a button that asks the server for something. */
export function useRequest(): Request {
  const { serverIsBack } = useAppHost();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ErrorBody>();
  useEffect(() => {
    if (!error || !isUnreachable(error)) return;
    void serverIsBack().then(() => setError((shown) => (shown === error ? undefined : shown)));
  }, [error, serverIsBack]);
  return {
    busy,
    error: error?.message,
    clear: () => setError(undefined),
    async run(send) {
      setBusy(true);
      setError(undefined);
      const answer = await send();
      const reply: Reply = answer;
      setBusy(false);
      setError(reply.ok ? undefined : reply.error);
      return answer;
    },
  };
}
