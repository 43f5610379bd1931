export * from './canonical.ts';
export * from './collision.ts';
export * from './events.ts';
export * from './game.ts';
export * from './match.ts';
export * from './maths.ts';
export * from './rng.ts';
export type * from './rules.ts';
export * from './verify.ts';
