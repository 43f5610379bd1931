import type { ContestSummary, ErrorBody, Reply, TournamentsQuery } from '@fairground/protocol';
import { api, usePlayer } from '../api/identity.ts';
import { useServerValue } from '../api/use-server-value.ts';

/** One group's, or else the player's own, which may be unlisted, and then everybody's. It is kept up to date. */
export function useLiveContests(group?: string): { value?: ContestSummary[]; error?: ErrorBody } {
  const playerId = usePlayer()?.id;
  const owners: TournamentsQuery['whose'][] = playerId && !group ? ['mine', 'public'] : ['public'];
  const read = async (): Promise<Reply<{ value: ContestSummary[] }>> => {
    const replies = await Promise.all(owners.map((whose) => api().contests({ show: 'live', whose, group })));
    const all = replies.flatMap((reply) => (reply.ok ? reply.value.contests : []));
    const unique = new Map(all.map((contest) => [contest.id, contest]));
    return replies.find((reply) => !reply.ok) ?? { ok: true, value: [...unique.values()] };
  };
  return useServerValue(read, `${playerId} ${group}`, true);
}
