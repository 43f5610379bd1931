import { RANKED_THROWS, rpsSpec } from '@fairground/games/rps/spec.ts';
import { onDemand } from '../../ui/on-demand.ts';
import type { Cabinet } from '../cabinet.ts';
import { Artwork } from './artwork.tsx';

export const rpsCabinet: Cabinet = {
  id: rpsSpec.id,
  title: rpsSpec.title,
  accent: '#ff7ab0',
  tagline: 'Duel a friend, or a house that learns your habits.',
  Artwork,
  howToPlay: {
    aim: 'Rock blunts scissors, scissors cut paper, and paper wraps rock. Press any move twice to count in. Your third press is the throw.',
    controls: [
      { keys: ['R', 'P', 'S'], does: 'Rock, paper, scissors. Or press your board’s buttons.' },
      { keys: ['?'], does: 'Show this card' },
    ],
  },
  describeRoom(options) {
    const rules = rpsSpec.options.safeParse(options).data;
    if (rules?.opponent === 'player')
      return rules.throws ? `Duel, ${rules.throws.toLocaleString()} throws` : `Duel, first to ${rules.wins}`;
    return rules?.opponent === 'expert' ? 'Against the expert' : 'Against the house';
  },
  leaveWarning(snapshot) {
    if (snapshot.game !== 'rps') return undefined;
    const { options, view } = snapshot;
    if (options.opponent === 'player') return 'You forfeit the duel, and your opponent wins it.';
    if (options.opponent !== 'expert' || view.rounds === 0 || view.rounds >= RANKED_THROWS) return undefined;
    return `A score needs ${RANKED_THROWS} throws, and you have made ${view.rounds}. You cannot come back to this match.`;
  },
  PlayPage: onDemand(() => import('./play-page.tsx')),
  RoomView: onDemand(() => import('./room-view.tsx')),
  ReplayNote: onDemand(() => import('./replay-note.tsx')),
  Summary: onDemand(async () => ({ default: (await import('./room-view.tsx')).Summary })),
};
