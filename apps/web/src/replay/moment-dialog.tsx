import { useState, type ReactNode } from 'react';
import { ShareLink } from '../share/share-link.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Switch } from '../ui/field.tsx';
import { formatTime } from './clock-time.ts';

interface MomentDialogProps {
  matchId: string;
  atMs: number;
  onClose: () => void;
}

export function MomentDialog({ matchId, atMs, onClose }: MomentDialogProps): ReactNode {
  const [fromHere, setFromHere] = useState(atMs > 0);
  const query = fromHere ? `?t=${Math.floor(atMs) / 1000}` : '';
  return (
    <Dialog title="Share this replay" onClose={onClose}>
      <ShareLink label="Link to the replay" path={`replays/${matchId}${query}`} />
      {atMs > 0 && (
        <Switch label={`Start at ${formatTime(atMs)}`} checked={fromHere} onChange={setFromHere} />
      )}
    </Dialog>
  );
}
