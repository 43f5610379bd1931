import { Replay } from '@fairground/client';
import { HOUSE_SEAT, RANKED_THROWS } from '@fairground/games/rps/spec.ts';
import type { Reply } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { useAnswer } from '../../arcade/use-answer.ts';
import { api } from '../../player/identity.ts';
import type { ReplayNoteProps } from '../cabinet.ts';

/** The scores as they stood after the last ranked throw. Undefined if the match was shorter. */
async function rankedScores(matchId: string): Promise<Reply<{ scores?: number[] }>> {
  const opened = await Replay.open(api(), matchId);
  if (!opened.ok) return opened;
  for (const place of opened.replay.index.segments.keys()) {
    const segment = await opened.replay.segment(place);
    if (!segment.ok) return segment;
    for (const { snapshot } of segment.moments) {
      if (snapshot.game !== 'rps' || snapshot.view.rounds < RANKED_THROWS) continue;
      return { ok: true, scores: snapshot.view.rounds === RANKED_THROWS ? snapshot.view.scores : undefined };
    }
  }
  return { ok: true };
}

function RankedScore({ matchId }: { matchId: string }): ReactNode {
  const found = useAnswer(matchId, () => rankedScores(matchId));
  if (!found?.ok || !found.scores) return null;
  const [won = 0, lost = 0] = [found.scores[0], found.scores[HOUSE_SEAT]];
  return (
    <p>
      <b>Ranked score: {won - lost}</b>, from {won} won and {lost} lost in the first {RANKED_THROWS} throws.
    </p>
  );
}

export default function ReplayNote({ snapshot }: ReplayNoteProps): ReactNode {
  const isRanked = snapshot.game === 'rps' && snapshot.options.opponent === 'expert';
  return isRanked && <RankedScore matchId={snapshot.matchId} />;
}
