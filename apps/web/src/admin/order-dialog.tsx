import type { Reply } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { Answers } from '../ui/confirm.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { OneFieldForm } from '../ui/one-field-form.tsx';
import { toast } from '../ui/toast.tsx';
import styles from './admin.module.css';
import { useDesk, type Order } from './desk.ts';

/** Says what an order will do, and carries it out if the admin agrees. */
export function OrderDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactNode {
  const { api } = useDesk();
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
        <div className={`stack ${final ? styles.danger : ''}`}>
          <Answers answer={action} send={() => send('')} onClose={onClose} />
        </div>
      )}
    </Dialog>
  );
}
