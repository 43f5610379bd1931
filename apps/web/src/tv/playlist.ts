import type { Api } from '@fairground/client';

/** Of a longer match, only the end is shown. */
const MAX_REPLAY_MS = 120_000;

export interface Clip {
  matchId: string;
  fromMs: number;
}

/** Goes round the server's highlights, which it asks for afresh each time. */
export class Playlist {
  /** Those that have had their turn in this round. */
  private shown: string[] = [];

  constructor(
    private readonly api: Api,
    private readonly game: string | undefined,
  ) {}

  /** Undefined if there is nothing to play, or the server is away. */
  async next(): Promise<Clip | undefined> {
    const reply = await this.api.highlights(this.game);
    if (!reply.ok) return undefined;
    const ids = reply.value.matches.map(({ matchId }) => matchId);
    const waiting = ids.filter((id) => !this.shown.includes(id));
    this.shown = waiting.length > 0 ? this.shown.filter((id) => ids.includes(id)) : [];
    for (const matchId of waiting.length > 0 ? waiting : ids) {
      this.shown.push(matchId);
      const index = await this.api.replayIndex(matchId);
      if (index.ok) return { matchId, fromMs: Math.max(0, index.value.durationMs - MAX_REPLAY_MS) };
      if (index.error.code === 'offline') break;
    }
    return undefined;
  }
}
