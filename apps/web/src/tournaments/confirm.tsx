import type { Reply } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { Button, type ButtonLook } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorText } from '../ui/field.tsx';
import { useRequest } from '../ui/use-request.ts';

interface Question {
  question: string;
  /** What will follow. */
  warning: ReactNode;
  /** The text of the button that goes ahead. */
  answer: string;
  send: () => Promise<Reply>;
}

/** Asks before something that cannot be undone. */
export function Confirm({
  question,
  warning,
  answer,
  send,
  onClose,
}: Question & { onClose: () => void }): ReactNode {
  const { run, busy, error } = useRequest();
  return (
    <Dialog title={question} onClose={onClose}>
      <p>{warning}</p>
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <Button
          variant="primary"
          disabled={busy}
          onClick={() => void run(send).then(({ ok }) => ok && onClose())}
        >
          {answer}
        </Button>
        <Button onClick={onClose}>Go back</Button>
      </div>
    </Dialog>
  );
}

export function ConfirmButton({
  question,
  warning,
  answer,
  send,
  ...look
}: Question & ButtonLook): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button variant="quiet" {...look} onClick={() => setAsking(true)} />
      {isAsking && <Confirm {...{ question, warning, answer, send }} onClose={() => setAsking(false)} />}
    </>
  );
}
