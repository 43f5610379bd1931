import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog.tsx';
import { ShareLink } from './share-link.tsx';

export default function ShareDialog({ roomId, onClose }: { roomId: string; onClose: () => void }): ReactNode {
  return (
    <Dialog title="Share this room" onClose={onClose}>
      <p className="soft">Anyone with the link can watch, with no name or account.</p>
      <ShareLink label="Link to watch" path={`rooms/${roomId}`} />
    </Dialog>
  );
}
