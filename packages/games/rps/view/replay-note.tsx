import type { Reply } from 'fairground/game';
import { useHost, useReply, type Host } from 'fairground/view';
import type { ReactNode } from 'react';
import { HOUSE_SEAT, RANKED_THROWS, rpsSpec, type RpsSnapshot } from '../spec.ts';

/** The scores as they stood after the last ranked throw. Undefined if the match was shorter. */
async function rankedScores(host: Host, matchId: string): Promise<Reply<{ scores?: number[] }>> {
  const opened = await host.openReplay(matchId);
  if (!opened.ok) return opened;
  for (const place of opened.replay.index.segments.keys()) {
    const segment = await opened.replay.segment(place);
    if (!segment.ok) return segment;
    const views = segment.moments.map(({ snapshot }) => rpsSpec.view.safeParse(snapshot.view).data);
    const view = views.find((each) => each && each.rounds >= RANKED_THROWS);
    if (view) return { ok: true, scores: view.rounds === RANKED_THROWS ? view.scores : undefined };
  }
  return { ok: true };
}

function RankedScore({ matchId }: { matchId: string }): ReactNode {
  const host = useHost();
  const found = useReply(matchId, () => rankedScores(host, matchId));
  if (!found?.ok || !found.scores) return null;
  const [won = 0, lost = 0] = [found.scores[0], found.scores[HOUSE_SEAT]];
  return (
    <p>
      <b>Ranked score: {won - lost}</b>, from {won} won and {lost} lost in the first {RANKED_THROWS} throws.
    </p>
  );
}

export default function ReplayNote({ snapshot }: { snapshot: RpsSnapshot }): ReactNode {
  return snapshot.options.opponent === 'expert' && <RankedScore matchId={snapshot.matchId} />;
}
