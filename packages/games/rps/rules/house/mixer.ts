import { evenOdds, type Move, total } from './move.ts';

const SIN_THIRD = Math.sqrt(3) / 2;
/** Learning slows over about this many rounds, down to `FLOOR` of its first pace. */
const SETTLING_ROUNDS = 200;
const FLOOR = 0.1;
/** A weight that is already large moves faster, so the few inputs that matter soon stand out. */
const FAVOUR = 0.3;
/** Shortens a step when many inputs pull at once. */
const DAMPING = 0.4;

/**
 * A bias towards some moves, as a complex number. Rock, paper and scissors point a third of a
 * turn apart, so one complex weight can both scale a prediction and turn it into its counter.
 */
export class Phasor {
  x = 0;
  y = 0;

  aim(rock: number, paper: number, scissors: number, scale = 1): void {
    this.x = (rock - (paper + scissors) / 2) * scale;
    this.y = SIN_THIRD * (paper - scissors) * scale;
  }

  aimAt(move: Move | undefined): void {
    this.aim(Number(move === 0), Number(move === 1), Number(move === 2));
  }
}

export interface Input {
  phasor: Phasor;
  /** Its weight before any evidence. */
  trust: number;
}

/** Online softmax regression, for players whom no single source explains. */
export class Mixer {
  readonly odds = evenOdds();
  private readonly weights: { phasor: Phasor; x: number; y: number; pace: number }[];
  private readonly rate: number;
  private rounds = 0;

  constructor(inputs: readonly Input[], rate: number) {
    this.weights = inputs.map(({ phasor, trust }) => ({ phasor, x: trust, y: 0, pace: rate }));
    this.rate = rate;
  }

  predict(): void {
    let x = 0;
    let y = 0;
    for (const weight of this.weights) {
      x += weight.x * weight.phasor.x - weight.y * weight.phasor.y;
      y += weight.x * weight.phasor.y + weight.y * weight.phasor.x;
    }
    // No logit exceeds the phasor's length, so taking it off keeps `exp` from overflowing.
    const length = Math.hypot(x, y);
    const rock = Math.exp(x - length);
    const paper = Math.exp(SIN_THIRD * y - x / 2 - length);
    const scissors = Math.exp(-SIN_THIRD * y - x / 2 - length);
    const sum = total({ rock, paper, scissors });
    Object.assign(this.odds, { rock: rock / sum, paper: paper / sum, scissors: scissors / sum });
  }

  learn(move: Move): void {
    const { rock, paper, scissors } = this.odds;
    const error = new Phasor();
    error.aim(Number(move === 0) - rock, Number(move === 1) - paper, Number(move === 2) - scissors);
    const eagerness = FLOOR + 1 / (1 + this.rounds++ / SETTLING_ROUNDS);
    let pull = 0;
    for (const weight of this.weights) {
      const { phasor, x, y } = weight;
      weight.pace = eagerness * (this.rate + FAVOUR * Math.sqrt(x * x + y * y));
      pull += weight.pace * (phasor.x * phasor.x + phasor.y * phasor.y);
    }
    const damped = 1 / (1 + DAMPING * pull);
    for (const weight of this.weights) {
      const { phasor, pace } = weight;
      weight.x += damped * pace * (error.x * phasor.x + error.y * phasor.y);
      weight.y += damped * pace * (error.y * phasor.x - error.x * phasor.y);
    }
  }
}
