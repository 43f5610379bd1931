import { hashText } from 'fairground/game';
import { HOUSE_SEAT, type RpsRound } from './spec.ts';

export function commitmentTo(move: string, salt: string): string {
  return hashText(`${move}:${salt}`);
}

/** Whether the house played the move that it had committed to before the round. */
export function opensCommitment(commitment: string, round: RpsRound): boolean {
  const move = round.moves[HOUSE_SEAT];
  return !!move && round.salt !== null && commitmentTo(move, round.salt) === commitment;
}
