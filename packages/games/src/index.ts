import { defineGame, type Game } from '@fairground/engine';
import { asteroidsRules } from './asteroids/rules.ts';
import { disksRules } from './disks/rules.ts';
import { dragonRules } from './dragon/rules.ts';
import { rpsRules } from './rps/rules.ts';
import { vendingRules } from './vending/machine.ts';

/** Every released version of every game's rules, oldest first. A game's last is the one that new matches use. */
export const GAMES: readonly Game[] = [
  defineGame(rpsRules),
  defineGame(vendingRules),
  defineGame(disksRules),
  defineGame(asteroidsRules),
  defineGame(dragonRules),
];
