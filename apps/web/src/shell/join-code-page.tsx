import { Api } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { Message, OneFieldForm } from '@fairground/view';
import { useEffect, type ReactNode } from 'react';
import { ARCADE_URL } from '../api/address.ts';
import { disconnect } from '../api/connection.ts';
import { joinCode, offeredCode, refusedCode } from '../api/join-code.ts';
import { askServer } from '../api/server-info.ts';
import styles from './app.module.css';

async function tryCode(code: string): Promise<Reply> {
  const reply = await new Api(ARCADE_URL, undefined, code).server();
  if (!reply.ok) return reply;
  disconnect();
  joinCode.set(code.trim());
  refusedCode.set(undefined);
  void askServer();
  return reply;
}

/** Tries the code from a link, and the one that another tab has stored. Each try counts as a guess, so none is repeated. */
function tryKnownCodes(): () => void {
  const tried = new Set(['', refusedCode.get()]);
  const stops = [offeredCode, joinCode].map((store) => {
    const attempt = (): void => {
      const code = store.get();
      if (tried.has(code)) return;
      tried.add(code);
      void tryCode(code);
    };
    attempt();
    return store.subscribe(attempt);
  });
  return () => stops.forEach((stop) => stop());
}

/** Stands in for every page of a private arcade, until the code comes: typed, in a link, or from another tab. */
export default function JoinCodePage(): ReactNode {
  useEffect(() => tryKnownCodes(), []);
  return (
    <main className={styles.main}>
      <Message
        sign="Private"
        title="Enter the join code"
        text={`${joinCode.get() ? 'The code that this browser had no longer works.' : 'This arcade is for one group.'} Ask whoever runs it for the code.`}
      >
        <OneFieldForm
          label="Join code"
          hint="This browser will remember it."
          action="Come in"
          autoFocus
          submit={tryCode}
        />
      </Message>
    </main>
  );
}
