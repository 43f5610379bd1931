import type { Reply } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { useRequest } from '../common/use-request.ts';
import { Button, type ButtonLook } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { ErrorText } from './field.tsx';

interface Question {
  question: string;
  /** What will follow. */
  warning: ReactNode;
  /** The text of the button that goes ahead. */
  answer: string;
  send: () => Promise<Reply>;
}

/** The two buttons under a question. It closes once what was sent is accepted. */
export function Answers({
  answer,
  send,
  onClose,
}: Pick<Question, 'answer' | 'send'> & { onClose: () => void }): ReactNode {
  const { run, busy, error } = useRequest();
  return (
    <>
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
    </>
  );
}

/** Asks before something that cannot be undone. */
export function Confirm({ question, warning, ...answers }: Question & { onClose: () => void }): ReactNode {
  return (
    <Dialog title={question} onClose={answers.onClose}>
      <p>{warning}</p>
      <Answers {...answers} />
    </Dialog>
  );
}

export function ConfirmButton({
  question,
  warning,
  answer,
  send,
  ...look
}: Question & ButtonLook & { 'aria-label'?: string; disabled?: boolean }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button variant="quiet" {...look} onClick={() => setAsking(true)} />
      {isAsking && <Confirm {...{ question, warning, answer, send }} onClose={() => setAsking(false)} />}
    </>
  );
}
