import { Dialog, formatTime, Loading, Switch, useReply } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { arcadeApi } from '../api/arcade-api.ts';
import { ShareLink } from '../share/share-link.tsx';

interface MomentDialogProps {
  matchId: string;
  atMs: number;
  onClose: () => void;
}

export function MomentDialog({ matchId, atMs, onClose }: MomentDialogProps): ReactNode {
  const [fromHere, setFromHere] = useState(atMs > 0);
  const query = fromHere ? `?t=${Math.floor(atMs) / 1000}` : '';
  // Asked with no token, as whoever gets the link would ask. A frame cannot say that the match went private after it.
  const asStranger = useReply(matchId, () => arcadeApi().replayIndex(matchId));
  const isPrivate = asStranger?.ok === false && asStranger.error.code === 'spectating_off';
  return (
    <Dialog title="Share this replay" onClose={onClose}>
      {!asStranger && <Loading />}
      {isPrivate && (
        <p>
          This match was played with spectating off, so its replay opens only for its players, and there is no
          link to share. <b>Match record</b> saves a file that you can pass on.
        </p>
      )}
      {asStranger && !isPrivate && (
        <>
          <ShareLink label="Link to the replay" path={`replays/${matchId}${query}`} />
          {atMs > 0 && (
            <Switch label={`Start at ${formatTime(atMs)}`} checked={fromHere} onChange={setFromHere} />
          )}
        </>
      )}
    </Dialog>
  );
}
