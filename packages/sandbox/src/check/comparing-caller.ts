import { RulesError } from '@fairground/engine';
import { jsonObjectSchema } from '@fairground/protocol';
import type { Script } from '../package-file.ts';
import type { Caller } from '../rules-client.ts';
import { Sandbox } from '../sandbox.ts';

const KEEPS_STATE =
  'The rules gave two different answers to the same input, so they remember something in a variable outside the state. Look for a "let" at the top of a file, or a list or object there that gets changed. Keep all that changes in the state, or a match cannot be restored or replayed.';

/** A restart is slow, so after the first calls only some are followed by one. */
const RESTARTS = { first: 40, thenEvery: 25 };

/**
 * Puts each call to two sandboxes. The second has never seen a match being set up, gets some calls twice, and is
 * restarted now and then. Rules that depend on nothing but their state and their input give the same answer in both.
 */
export class ComparingCaller implements Caller {
  private readonly first: Sandbox;
  private readonly second: Sandbox;
  private calls = 0;

  constructor(rules: Script, callMs: number) {
    this.first = new Sandbox(rules, { callMs });
    this.second = new Sandbox(rules, { callMs });
  }

  /** The slower checks must not count against a game's allowance. */
  readonly lastMs = 0;

  async load(): Promise<void> {
    await this.first.load();
    await this.second.load();
  }

  call<Result>(args: readonly string[], maxLength: number, read: (answer: string) => Result): Result {
    const { answer, result } = this.first.call(args, maxLength, (text) => ({
      answer: text,
      result: read(text),
    }));
    const other = args[0]?.includes('"type":"setup"') ? this.first : this.second;
    for (let times = 1 + Number(this.calls++ % 3 === 0); times > 0; times--) {
      if (this.answerOf(other, args, maxLength) !== answer) throw new RulesError(KEEPS_STATE);
    }
    const [, state] = answer.split('\n', 2);
    if (state !== undefined && (this.calls <= RESTARTS.first || this.calls % RESTARTS.thenEvery === 0)) {
      const request = jsonObjectSchema.parse(JSON.parse(args[0] ?? ''));
      const look = [JSON.stringify({ ...request, type: 'read' }), state];
      this.second.runAgain();
      if (this.answerOf(this.second, look, maxLength) !== this.answerOf(this.first, look, maxLength))
        throw new RulesError(KEEPS_STATE);
    }
    return result;
  }

  private answerOf(sandbox: Sandbox, args: readonly string[], maxLength: number): string {
    try {
      return sandbox.call(args, maxLength, (text) => text);
    } catch (error) {
      throw new RulesError(
        `${KEEPS_STATE} The second time: ${error instanceof Error ? error.message : String(error)}`,
      );
    }
  }
}
