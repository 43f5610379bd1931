import { Playback, type PlaybackState, type Room } from '@fairground/client';
import { createStore, describeError, toast } from '@fairground/view';
import { openOwnReplay } from './open-replay.ts';
import type { Command } from './commands.ts';

/** A spectator's way back through a room's match. While they watch live, it fetches nothing. */
export class Rewind {
  /** Undefined while they watch live. */
  readonly playback = createStore<Playback | undefined>(undefined);
  /** The same, once it has a picture. Until then the live one stays on show. */
  readonly shown = createStore<Playback | undefined>(undefined);
  /** The commands given while the recording is being opened. */
  private waiting: Command[] | undefined;
  private stops: (() => void)[] = [];

  constructor(private readonly room: Room) {}

  /** From live, a command starts at the end of what has been recorded. */
  readonly apply = (command: Command): void => {
    const playback = this.playback.get();
    if (playback) command(playback);
    else if (this.waiting) this.waiting.push(command);
    else void this.open([command]);
  };

  readonly goLive = (): void => {
    this.waiting = undefined;
    for (const stop of this.stops.splice(0)) stop();
    this.playback.set(undefined);
    this.shown.set(undefined);
  };

  private async open(commands: Command[]): Promise<void> {
    this.waiting = commands;
    const reply = await openOwnReplay(this.room.snapshot.matchId);
    if (this.waiting !== commands) return;
    this.waiting = undefined;
    if (!reply.ok) return toast(describeError(reply.error));
    if (reply.replay.index.durationMs === 0) return toast('There is nothing to rewind yet.');
    const playback = new Playback(reply.replay, { atMs: Infinity });
    for (const command of commands) command(playback);
    this.stops = [playback.begin(), playback.changes.add((state) => this.follow(state))];
    this.playback.set(playback);
    this.follow(playback.state);
  }

  private follow({ paused, atMs, index, problem, take }: PlaybackState): void {
    if (problem && !take) toast(describeError(problem));
    const hasCaughtUp = !paused && atMs >= index.durationMs;
    if (hasCaughtUp || (problem && !take)) this.goLive();
    else if (take && !this.shown.get()) this.shown.set(this.playback.get());
  }
}
