import { hashText, LIMITS } from '@fairground/protocol';
import type { Passes } from '../../common/http/passes.ts';
import { isSameSecret } from '../../common/same-secret.ts';
import type { Budget, Rates } from '../../common/rates.ts';

/** A secret this long is out of a guesser's reach, so the right one is accepted however many wrong tries there have been. */
const UNGUESSABLE_LENGTH = 20;

export interface Guesser {
  address: string;
  /** The Cookie header, which may hold a pass. */
  cookies?: string;
  playerId?: string;
}

export interface SecretServices {
  rates: Rates;
  passes: Passes;
}

/** The join code or the admin token, with the limits on guessing it. */
export class Secret {
  constructor(
    readonly name: string,
    readonly text: string,
    private readonly triesPerMinute: number,
    private readonly services: SecretServices,
  ) {}

  hasTries(guesser: Guesser): boolean {
    return this.budgetsOf(guesser).every((budget) => this.services.rates.hasRoom(budget));
  }

  /**
   * `readings` are the ways to read one guess. With no tries left, right and wrong get the same answer, or the
   * guessing could go on.
   */
  check(guesser: Guesser, readings: string[]): 'right' | 'wrong' | 'no tries' {
    const { rates } = this.services;
    const isRight = readings.some((reading) => isSameSecret(reading, this.text));
    if (isRight && this.text.length >= UNGUESSABLE_LENGTH) return 'right';
    if (!this.hasTries(guesser)) return 'no tries';
    if (isRight) return 'right';
    // A guess that is repeated, as by a stale tab, counts once.
    const isNew = rates.take({
      name: hashText(this.name + readings.join()),
      limit: 1,
      address: guesser.address,
    });
    if (isNew) for (const budget of this.budgetsOf(guesser)) rates.take(budget);
    return 'wrong';
  }

  private budgetsOf({ address, cookies, playerId: holder }: Guesser): Budget[] {
    const { name, triesPerMinute: limit } = this;
    const pass = this.services.passes.find(this, cookies);
    if (pass) return [{ name, limit, address: `pass ${pass}` }];
    // The second limits a guesser who has many addresses, or who can make them up.
    return [
      { name, limit, address, holder },
      { name, limit: limit * LIMITS.wrongGuessAddresses, address: 'all', holder },
    ];
  }
}
