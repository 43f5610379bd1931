export * from './canonical.ts';
export * from './game.ts';
export * from './match.ts';
export * from './rng.ts';
export type * from './rules.ts';
export * from './verify.ts';
