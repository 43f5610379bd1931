import type { Reply } from '@fairground/protocol';
import { Answers, Dialog, OneFieldForm, toast } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './admin.module.css';
import type { AdminAction } from './context.ts';

/** Says what an action will do, and carries it out if the admin agrees. */
export function ActionDialog({
  adminAction,
  onClose,
}: {
  adminAction: AdminAction;
  onClose: () => void;
}): ReactNode {
  const { title, text, action, field, final } = adminAction;
  const send = async (typed: string): Promise<Reply> => {
    const reply = await adminAction.send(typed);
    if (reply.ok) {
      toast(adminAction.done);
      onClose();
    }
    return reply;
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="wrap-anywhere">{text}</p>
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
