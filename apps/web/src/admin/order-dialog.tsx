import type { Reply } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorText } from '../ui/field.tsx';
import { OneFieldForm } from '../ui/one-field-form.tsx';
import { toast } from '../ui/toast.tsx';
import { useRequest } from '../ui/use-request.ts';
import styles from './admin.module.css';
import { useDesk, type Order } from './desk.ts';

/** Says what an order will do, and carries it out if the admin agrees. */
export function OrderDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactNode {
  const { api } = useDesk();
  const { run, busy, error } = useRequest();
  const { title, text, action, field, final } = order;
  const send = async (typed: string): Promise<Reply> => {
    const reply = await order.send(api, typed);
    if (reply.ok) {
      toast(order.done);
      onClose();
    }
    return reply;
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p className={styles.wrap}>{text}</p>
      {final && <p className={styles.final}>This cannot be undone.</p>}
      {field ? (
        <OneFieldForm {...field} action={action} submit={send} />
      ) : (
        <div className={`row ${final ? styles.danger : ''}`}>
          <Button variant="primary" disabled={busy} onClick={() => void run(() => send(''))}>
            {action}
          </Button>
          <Button onClick={onClose}>Not now</Button>
        </div>
      )}
      <ErrorText>{error}</ErrorText>
    </Dialog>
  );
}
