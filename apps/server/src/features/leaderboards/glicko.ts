import glicko2 from 'glicko2-lite';

export interface Skill {
  rating: number;
  /** How unsure the rating is: the true one is within twice this, 19 times in 20. */
  deviation: number;
  volatility: number;
}

export const NEWCOMER: Skill = { rating: 1500, deviation: 350, volatility: 0.06 };

/** Rating points to one unit of the scale that volatility is on. */
const SCALE = 173.7178;
const IDLE_PERIOD_MS = 86_400_000;
/** Without a cap, a long run of unexpected results raises the volatility until the numbers overflow. */
const MAX_VOLATILITY = 0.1;

/** Glicko-2's step for a period without play, once for each idle day. It leaves the rating itself alone. */
export function afterRest(skill: Skill, idleMs: number): Skill {
  const growth = SCALE * skill.volatility * Math.sqrt(Math.max(0, idleMs) / IDLE_PERIOD_MS);
  return { ...skill, deviation: Math.min(Math.hypot(skill.deviation, growth), NEWCOMER.deviation) };
}

/** Each duel is a rating period of its own. `points` is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function afterDuel(own: Skill, rival: Skill, points: number): Skill {
  const next = glicko2(own.rating, own.deviation, own.volatility, [[rival.rating, rival.deviation, points]]);
  return {
    rating: next.rating,
    deviation: Math.min(next.rd, NEWCOMER.deviation),
    volatility: Math.min(next.vol, MAX_VOLATILITY),
  };
}
