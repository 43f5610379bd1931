import { Challenges } from '@fairground/client';
import { api } from '../api/identity.ts';

export function challenges(): Challenges {
  return new Challenges(api());
}

export function formatScore(score: number): string {
  return score.toLocaleString([], { maximumFractionDigits: Math.abs(score) < 100 ? 2 : 1 });
}
