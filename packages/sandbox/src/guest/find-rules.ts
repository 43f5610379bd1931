import type { Rules } from '@fairground/engine';

function isRules(value: unknown): value is Rules {
  return typeof value === 'object' && value !== null && 'spec' in value;
}

/** The rules that an author's `game.ts` exports. */
export function findRules(module: object): Rules {
  const rules = Object.values(module).find(isRules);
  if (!rules) throw new Error('game.ts must export its rules: export default defineRules(spec, { ... }).');
  return rules;
}
