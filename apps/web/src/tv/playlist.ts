import type { Api } from '@fairground/client';

/** Of a longer match, only the end is shown. */
const MAX_REPLAY_MS = 120_000;

export interface Clip {
  matchId: string;
  fromMs: number;
  /** It stands in place of the match's date. */
  caption?: string;
}

/** Goes round a list of matches, which it asks for afresh each time. */
export class Playlist {
  /** Those that have had their turn in this round. */
  private shown: string[] = [];

  constructor(
    private readonly api: Api,
    private readonly listMatches: () => Promise<Omit<Clip, 'fromMs'>[]>,
  ) {}

  /** Undefined if there is nothing to play, or the server is away. */
  async next(): Promise<Clip | undefined> {
    const matches = await this.listMatches();
    const ids = matches.map(({ matchId }) => matchId);
    if (ids.length === 0) return undefined;
    const waiting = ids.filter((id) => !this.shown.includes(id));
    this.shown = waiting.length > 0 ? this.shown.filter((id) => ids.includes(id)) : [];
    for (const matchId of waiting.length > 0 ? waiting : ids) {
      this.shown.push(matchId);
      const index = await this.api.replayIndex(matchId);
      const { caption } = matches.find((match) => match.matchId === matchId) ?? {};
      if (index.ok) return { matchId, caption, fromMs: Math.max(0, index.value.durationMs - MAX_REPLAY_MS) };
      if (index.error.code === 'offline') break;
    }
    return undefined;
  }
}
