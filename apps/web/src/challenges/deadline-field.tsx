import { refuse, type Reply } from '@fairground/protocol';
import { Button, Dialog, ErrorText, Field, Form, toast, useRequest } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { refreshServerValues } from '../api/use-server-value.ts';
import { challenges } from './challenges.ts';

/** A time as a `datetime-local` input holds it, in this computer's time zone. */
export function toLocalInput(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function parseDeadline(text: string): Reply<{ closesAt: string }> {
  const time = new Date(text);
  if (Number.isNaN(time.getTime())) return refuse('invalid_request', 'Give the deadline a day and a time.');
  return time.getTime() > Date.now()
    ? { ok: true, closesAt: time.toISOString() }
    : refuse('invalid_request', 'The deadline must be in the future.');
}

export function DeadlineField(props: { value: string; onChange: (text: string) => void }): ReactNode {
  return <Field label="Deadline" type="datetime-local" hint="In this computer’s time zone." {...props} />;
}

interface DeadlineDialogProps {
  challengeId: string;
  /** Undefined for everybody's. */
  player?: { playerId: string; name: string };
  closesAt: string;
  onClose: () => void;
}

export function DeadlineDialog({ challengeId, player, closesAt, onClose }: DeadlineDialogProps): ReactNode {
  const [text, setText] = useState(toLocalInput(new Date(closesAt)));
  const { run, busy, error } = useRequest();
  const save = async (): Promise<Reply> => {
    const parsed = parseDeadline(text);
    const reply = parsed.ok
      ? await challenges().setDeadline(challengeId, parsed.closesAt, player?.playerId)
      : parsed;
    if (!reply.ok) return reply;
    await refreshServerValues();
    toast('The deadline is saved.');
    onClose();
    return reply;
  };
  return (
    <Dialog title={player ? `Longer for ${player.name}` : 'Move the deadline'} onClose={onClose}>
      <Form className="stack" onSubmit={() => void run(save)}>
        <DeadlineField value={text} onChange={setText} />
        <p className="soft">
          The seeds, and other people’s replays, stay secret until the last deadline of all.
        </p>
        <ErrorText>{error}</ErrorText>
        <Button type="submit" variant="primary" disabled={busy}>
          Save the deadline
        </Button>
      </Form>
    </Dialog>
  );
}
