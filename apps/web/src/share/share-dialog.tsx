import { Dialog, type ShareDialogProps } from '@fairground/view';
import type { ReactNode } from 'react';
import { ShareLink } from './share-link.tsx';

export function LinkDialog({ title, text, label, path, onClose }: ShareDialogProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="soft">{text}</p>
      <ShareLink label={label} path={path} />
    </Dialog>
  );
}

export default function ShareRoomDialog({
  roomId,
  onClose,
}: {
  roomId: string;
  onClose: () => void;
}): ReactNode {
  return (
    <LinkDialog
      title="Share this room"
      text="Anyone with the link can watch, with no name or account."
      label="Link to watch"
      path={`rooms/${roomId}`}
      onClose={onClose}
    />
  );
}
