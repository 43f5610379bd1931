import { Catalog } from '@fairground/protocol';
import { asteroidsSpec } from './asteroids/spec.ts';
import { disksSpec } from './disks/spec.ts';
import { dragonSpec } from './dragon/spec.ts';
import { rpsSpec } from './rps/spec.ts';
import { vendingSpec } from './vending/spec.ts';

/** The one list of the built-in games. Each program finds a game's rules, view or text client by its id. */
export const SPECS = [rpsSpec, vendingSpec, disksSpec, asteroidsSpec, dragonSpec] as const;

export const CATALOG = new Catalog<(typeof SPECS)[number]>(SPECS);
