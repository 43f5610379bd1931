import { useState, type ReactNode } from 'react';
import { arcadeApi } from '../arcade/join-code.ts';
import { useAnswer } from '../arcade/use-answer.ts';
import { ShareLink } from '../share/share-link.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Switch } from '../ui/field.tsx';
import { Loading } from '../ui/message.tsx';
import { formatTime } from './clock-time.ts';

interface MomentDialogProps {
  matchId: string;
  atMs: number;
  onClose: () => void;
}

export function MomentDialog({ matchId, atMs, onClose }: MomentDialogProps): ReactNode {
  const [fromHere, setFromHere] = useState(atMs > 0);
  const query = fromHere ? `?t=${Math.floor(atMs) / 1000}` : '';
  // Asked with no token, as whoever gets the link would ask. A frame cannot say that the match went private after it.
  const asStranger = useAnswer(matchId, () => arcadeApi().replayIndex(matchId));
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
