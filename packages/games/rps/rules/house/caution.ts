/** `form` covers about the last 50 rounds. */
const FORM_DECAY = 0.98;
/** How low `form` plus `cushion` may fall before the house plays at random. */
const SLACK = 7;
/** Caps `cushion`, so that old wins do not long delay the switch to random play. */
const MAX_CUSHION = 20;

/**
 * Decides whether to play the predicted reply or a random move, which nobody can beat. The more
 * the replies have lost, the better their recent record must be before they are played again.
 */
export class Caution {
  /** Recent net wins of the replies, played or not. */
  private form = 0;
  /** Net wins of the replies that were played. */
  private cushion = 0;

  get bold(): boolean {
    return this.form + this.cushion > -SLACK;
  }

  record(gain: number): void {
    if (this.bold) this.cushion = Math.min(MAX_CUSHION, this.cushion + gain);
    this.form = this.form * FORM_DECAY + gain;
  }
}
