import { RIVAL_OPTIONS, type JsonObject, type Strength } from '@fairground/protocol';
import { z } from 'zod';
import type { Rules } from './rules.ts';

/** How many ticks pass between a rival's decisions. */
export const RIVAL_REACTION_TICKS: Record<Strength, number> = { easy: 24, medium: 12, hard: 6 };

/** Rivals who fill in bring a match up to this many ships. */
const FILLED_SEATS = 4;

const NAMES =
  'Bolt Comet Dash Echo Flint Gizmo Halo Ion Jet Kite Lux Moth Nova Orbit Pixel Quark Rook Spark Turbo Umbra Volt Wisp Xenon Yoyo Zip Atom Blip Cog Dot Ember Fizz'.split(
    ' ',
  );

const optionsSchema = z.object(RIVAL_OPTIONS);

export function rivalName(index: number): string {
  return `Rival ${NAMES[index] ?? index + 1}`;
}

/** What a match's options ask for. */
export function rivalsWanted(
  rules: Pick<Rules, 'rivals'>,
  options: JsonObject,
): { count: number; strength: Strength } {
  const { rivals = 0, strength = 'medium' } = rules.rivals ? optionsSchema.parse(options) : {};
  return { count: rivals, strength };
}

export function withRivals(rules: Rules, options: JsonObject, players: number): JsonObject | undefined {
  const rivals = Math.min(FILLED_SEATS, rules.rivals?.places ?? 0) - players;
  if (rivals > 0) return { ...options, rivals };
  return players === 1 ? rules.againstHouse?.(options) : undefined;
}
