import { Blend } from './blend.ts';
import { Caution } from './caution.ts';
import { Evidence } from './evidence.ts';
import type { Round } from './history.ts';
import { Phasor, Mixer } from './mixer.ts';
import { type Move, payoff, addScaled, weightOf } from './move.ts';
import { answer } from './tally.ts';

/** One blend expects a steady player, and one a player who changes plan every 50 rounds or so. */
const BLEND_SHARES = [0.001, 0.02];
/** One mixer looks for a few strong inputs, and one for many weak ones. */
const MIXER_RATES = [0.001, 0.01];
/** The mixers start from the blends' prediction. */
const BLEND_TRUST = 0.8;
/** At this scale a weight of 1 passes a blend's odds through unchanged. */
const LOG_ODDS_SCALE = 2 / 3;
/** A forecaster is judged on about its last 70 rounds, and the penalty for one miss is capped. */
const RECORD_DECAY = 0.985;
const FORGIVENESS = 0.01;

/** Learns a player round by round. It uses no randomness, so the same rounds give the same replies. */
export class Learner {
  private readonly evidence = new Evidence();
  private readonly caution = new Caution();
  private readonly blends = BLEND_SHARES.map((share) => ({
    blend: new Blend(this.evidence.sources(), share),
    phasor: new Phasor(),
  }));
  private readonly mixers = MIXER_RATES.map((rate) => {
    const raw = this.evidence.arrows().map((phasor) => ({ phasor, trust: 0 }));
    const blended = this.blends.map(({ phasor }) => ({ phasor, trust: BLEND_TRUST }));
    return new Mixer([...raw, ...blended], rate);
  });
  private readonly panel = [...this.blends.map(({ blend }) => blend), ...this.mixers].map((forecaster) => ({
    forecaster,
    record: 0,
  }));
  private best: Move | undefined;

  /** The move to play, or nothing when a random one is wiser. */
  reply(): Move | undefined {
    return this.caution.bold ? this.best : undefined;
  }

  learn(round: Round): void {
    if (this.best !== undefined) this.caution.record(payoff(this.best, round.player));
    for (const member of this.panel) {
      const chance = weightOf(member.forecaster.odds, round.player);
      member.record = member.record * RECORD_DECAY + Math.log(chance + FORGIVENESS);
      member.forecaster.learn(round.player);
    }
    this.evidence.add(round);
    this.predict();
  }

  private predict(): void {
    for (const { blend, phasor } of this.blends) {
      blend.predict();
      const { rock, paper, scissors } = blend.odds;
      phasor.aim(Math.log(rock), Math.log(paper), Math.log(scissors), LOG_ODDS_SCALE);
    }
    for (const mixer of this.mixers) mixer.predict();
    const top = Math.max(...this.panel.map(({ record }) => record));
    const odds = { rock: 0, paper: 0, scissors: 0 };
    for (const { forecaster, record } of this.panel) addScaled(odds, forecaster.odds, Math.exp(record - top));
    this.best = answer(odds);
  }
}
