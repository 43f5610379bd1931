// What the `fairground` command hands to a game's text client.
import type {
  ActAck,
  Action,
  GameSpec,
  HttpClient,
  Identity,
  JsonObject,
  Listeners,
  MatchRecord,
  Notice,
  Player,
  Refusal,
  Reply,
  Snapshot,
  Visibility,
} from '@fairground/protocol';

/** A room to join, from its id or its link. */
interface RoomInvite {
  roomId: string;
  invite?: string;
}

export interface TextHost {
  readonly terminal: TextTerminal;
  readonly files: TextFiles;
  /** The room that the command's argument names. */
  readonly room: RoomInvite | undefined;
  /** False if `--server` is optional and was not given. */
  readonly hasServer: boolean;
  /** Fails the command if no arcade answers. The host closes every connection when the command ends. */
  connect(): Promise<TextArcade>;
}

/** Standard input and output. It behaves alike for a person at a keyboard and for a pipe. */
export interface TextTerminal {
  readonly interactive: boolean;
  /** Aborts on Ctrl-C, a closed output or a failure. From then on the input counts as ended. */
  readonly stopped: AbortSignal;
  /** Prints each argument as one line, above an open question. Any text is safe to pass. */
  say(...lines: string[]): void;
  /** The next line, with its spaces tidied. Undefined at the end of input, once stopped, or if cancelled. */
  ask(question: string, cancel?: AbortSignal): Promise<string | undefined>;
  /** Asks until the answer is a name that the server will take. */
  askName(question: string): Promise<string | undefined>;
  /** As `ask`, with no question and no echo. */
  take(cancel?: AbortSignal): Promise<string | undefined>;
  /** As `take`, but the line stays for the next question. */
  peek(cancel?: AbortSignal): Promise<string | undefined>;
}

/** A file that cannot be read or written fails the command, with the reason. */
export interface TextFiles {
  exists(path: string): boolean;
  /** Reads at most one byte more than `maxBytes`, which is enough to tell that a file is too large. */
  read(path: string, maxBytes: number): Promise<Uint8Array>;
  requireWritable(path: string): Promise<void>;
  write(path: string, text: string): Promise<void>;
}

export interface TextArcade {
  readonly joinCode: string | undefined;
  /** An address on this arcade to pass on, such as `link('rooms/ID')`. */
  link(path: string): string;
  recordLink(matchId: string): string;
  /** The public name of the player who has signed in with `--username`. */
  readonly memberName: string | undefined;
  /** That player, or else a new guest of this name. Nothing is kept on disk. */
  playerNamed(name: string): Promise<Reply<{ value: Identity }>>;
  signIn(identity: Identity): TextPlayer;
}

/** A signed-in player's connection. A refusal to enter a room fails the command. */
export interface TextPlayer extends Player {
  /** Carries the player's token. */
  readonly api: HttpClient & { match(id: string): Promise<Reply<{ value: MatchRecord }>> };
  /** Opens a room, or with `quickMatch` takes a seat in one that is waiting. */
  open<Spec extends GameSpec>(
    spec: Spec,
    options: JsonObject,
    settings: { visibility: Visibility; inviteOnly?: boolean; quickMatch?: boolean },
  ): Promise<TextRoom<Spec>>;
  /** Fails if the room plays another game. */
  join<Spec extends GameSpec>(spec: Spec, room: RoomInvite): Promise<TextRoom<Spec>>;
  close(): void;
}

export interface TextRoom<Spec extends GameSpec> {
  readonly id: string;
  /** Set for the players of an invite-only room. */
  readonly invite: string | undefined;
  /** Always the latest. */
  readonly snapshot: Snapshot<Spec>;
  /** Why the seat or the room was lost. */
  readonly notice: Notice | undefined;
  readonly closed: boolean;
  readonly snapshots: Pick<Listeners<Snapshot>, 'add'>;
  readonly notices: Pick<Listeners<Notice>, 'add'>;
  /** Waits out a rate limit or a lost connection. */
  act: (action: Action<Spec>) => Promise<ActAck | Refusal>;
  /**
   * Runs `task` with a signal that aborts once a snapshot passes the test, the room sends a notice or the terminal
   * stops. With no task it waits for just that.
   */
  until<Value>(
    test: (snapshot: Snapshot<Spec>) => boolean,
    task?: (signal: AbortSignal) => Promise<Value | undefined>,
  ): Promise<Value | undefined>;
  /** Prints the room's commentary from now on. Returns the function that stops it. */
  commentate(): () => void;
  rematch(): Promise<Reply>;
  leave(): Promise<Reply>;
}
