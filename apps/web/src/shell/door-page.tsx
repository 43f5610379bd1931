import { Api } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { useEffect, type ReactNode } from 'react';
import { ARCADE_URL } from '../arcade/address.ts';
import { disconnect } from '../arcade/connection.ts';
import { joinCode, lockedOut, takeJoinCodeFromAddress } from '../arcade/join-code.ts';
import { askServer } from '../arcade/server-info.ts';
import { Message } from '../ui/message.tsx';
import { OneFieldForm } from '../ui/one-field-form.tsx';
import styles from './app.module.css';

async function tryCode(code: string): Promise<Reply> {
  const reply = await new Api(ARCADE_URL, undefined, code).server();
  if (reply.ok) joinCode.set(code.trim());
  return reply;
}

function enter(): void {
  disconnect();
  lockedOut.set(false);
  void askServer();
}

/** Stands in for every page of a private arcade, until the code comes: typed, in a link, or from another tab. */
export default function DoorPage(): ReactNode {
  useEffect(() => {
    const stop = joinCode.subscribe(enter);
    addEventListener('hashchange', takeJoinCodeFromAddress);
    return () => {
      stop();
      removeEventListener('hashchange', takeJoinCodeFromAddress);
    };
  }, []);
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
