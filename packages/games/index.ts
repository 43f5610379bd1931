import { defineGame, type Game } from '@fairground/engine';
import { asteroidsRules, asteroidsRulesV1 } from './asteroids/rules/index.ts';
import { disksRules, disksRulesV1 } from './disks/rules/index.ts';
import { dragonRules } from './dragon/rules/index.ts';
import { rpsRules } from './rps/rules/index.ts';
import { vendingRules } from './vending/rules/machine.ts';

/** Every released version of every game's rules, oldest first. A game's last is the one that new matches use. */
export const GAMES: readonly Game[] = [
  defineGame(rpsRules),
  defineGame(vendingRules),
  defineGame(disksRulesV1),
  defineGame(disksRules),
  defineGame(asteroidsRulesV1),
  defineGame(asteroidsRules),
  defineGame(dragonRules),
];
