import { defineView, onDemand } from 'fairground/view';
import { RANKED_THROWS, rpsSpec } from '../spec.ts';
import { Artwork } from './artwork.tsx';

export default defineView(rpsSpec, {
  Artwork,
  describeRoom(options) {
    const rules = rpsSpec.options.safeParse(options).data;
    if (rules?.opponent === 'crowd') return 'Crowd';
    if (rules?.opponent === 'player')
      return rules.throws ? `Duel, ${rules.throws.toLocaleString()} throws` : `Duel, first to ${rules.wins}`;
    return rules?.opponent === 'expert' ? 'Against the expert' : 'Against the house';
  },
  party: {
    title: 'RPS crowd',
    explanation: [
      'Everybody throws at once.',
      'You gain a point for each player you beat, and lose one for each who beats you.',
      'So guess what the room will do.',
    ],
    Pad: onDemand(() => import('./crowd/pad.tsx')),
  },
  leaveWarning({ options, view }) {
    if (options.opponent === 'player') return 'You forfeit the duel, and your opponent wins it.';
    if (options.opponent === 'crowd') return 'The others play on, and you cannot come back to this match.';
    if (options.opponent !== 'expert' || view.rounds === 0 || view.rounds >= RANKED_THROWS) return undefined;
    return `A score needs ${RANKED_THROWS} throws, and you have made ${view.rounds}. You cannot come back to this match.`;
  },
  PlayPage: onDemand(() => import('./play-page.tsx')),
  RoomView: onDemand(() => import('./room-view.tsx')),
  ReplayNote: onDemand(() => import('./replay-note.tsx')),
  Summary: onDemand(async () => ({ default: (await import('./room-view.tsx')).Summary })),
  proofs: {
    title: 'Rock, paper, scissors',
    Explanation: onDemand(() => import('./proof-guide.tsx')),
    limits: [
      'A sealed move need not be a random one. The expert studies your earlier throws.',
      'A duel has no commitments. You trust the server to keep each throw hidden.',
    ],
  },
});
