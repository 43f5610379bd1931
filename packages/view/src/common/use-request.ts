import { retryWhileBusy } from '@fairground/client';
import type { ErrorBody, Reply } from '@fairground/protocol';
import { useEffect, useRef, useState } from 'react';
import { describeError, isUnreachable } from './errors.ts';
import { useAppHost } from './host.ts';

type Run = <Answer extends Reply>(send: () => Promise<Answer>) => Promise<Answer>;

interface Request {
  run: Run;
  /** Also sends it again for as long as the arcade is busy, until `stopWaiting` or until the component is gone. */
  runPatiently: Run;
  /** Set while `runPatiently` waits. */
  stopWaiting: (() => void) | undefined;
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
  const [isWaiting, setWaiting] = useState(false);
  const retrying = useRef<AbortController>(undefined);
  useEffect(() => () => retrying.current?.abort(), []);
  useEffect(() => {
    if (!error || !isUnreachable(error)) return;
    void serverIsBack().then(() => setError((shown) => (shown === error ? undefined : shown)));
  }, [error, serverIsBack]);

  const run: Run = async (send) => {
    setBusy(true);
    setError(undefined);
    const answer = await send();
    const reply: Reply = answer;
    setBusy(false);
    setError(reply.ok ? undefined : reply.error);
    return answer;
  };
  const runPatiently: Run = async (send) => {
    const { signal } = (retrying.current = new AbortController());
    const answer = await run(() => retryWhileBusy(send, { signal, onBusy: () => setWaiting(true) }));
    setWaiting(false);
    if (signal.aborted) setError(undefined);
    return answer;
  };
  return {
    run,
    runPatiently,
    stopWaiting: isWaiting ? () => retrying.current?.abort() : undefined,
    clear: () => setError(undefined),
    busy,
    error: error && describeError(error),
  };
}
