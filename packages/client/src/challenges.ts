import {
  attemptListSchema,
  challengeSchema,
  markListSchema,
  type AttemptList,
  type Challenge,
  type Mark,
  type NewChallenge,
} from '@fairground/protocol';
import type { Answer, Api } from './api.ts';

function pathOf(id: string, ...parts: string[]): string {
  return ['challenges', id, ...parts].map(encodeURIComponent).join('/');
}

/** The routes of challenges. The bot runner makes the attempts. */
export class Challenges {
  constructor(private readonly api: Api) {}

  create(challenge: NewChallenge): Answer<Challenge> {
    return this.api.request('POST', 'challenges', challengeSchema, challenge);
  }

  get(id: string): Answer<Challenge> {
    return this.api.request('GET', pathOf(id), challengeSchema);
  }

  /** One's own. An organiser may ask for anybody's, and so may everybody once the challenge is over. */
  attempts(id: string, playerId: string = 'me'): Answer<AttemptList> {
    return this.api.request('GET', pathOf(id, 'entrants', playerId), attemptListSchema);
  }

  /** For an organiser. */
  marks(id: string): Answer<{ marks: Mark[] }> {
    return this.api.request('GET', pathOf(id, 'marks'), markListSchema);
  }

  /** For an organiser: moves everybody's deadline, or one entrant's or member's. */
  setDeadline(id: string, closesAt: string, playerId?: string): Answer<Challenge> {
    const path = playerId ? pathOf(id, 'entrants', playerId, 'deadline') : pathOf(id, 'deadline');
    return this.api.request('PUT', path, challengeSchema, { closesAt });
  }

  /** For an organiser. `close` ends it now, and `cancel` ends it with no result. */
  end(id: string, how: 'close' | 'cancel'): Answer<Challenge> {
    return this.api.request('POST', pathOf(id, how), challengeSchema);
  }
}
