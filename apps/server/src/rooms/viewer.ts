import type { Format, Key, Notice, PadUpdate, Player, RawSnapshot, Reaction } from '@fairground/protocol';

export type Message =
  | [event: 'snapshot', RawSnapshot]
  | [event: 'frame', string]
  | [event: 'frames', string[]]
  | [event: 'pad', PadUpdate]
  | [event: 'reaction', Reaction]
  | [event: 'room:notice' | 'room:stalled', Notice];

/** One connection, of any transport, as a room sees it. */
export interface Viewer {
  /** Undefined for a spectator with no token. */
  readonly player: Player | undefined;
  readonly format: Format;
  /** It only draws thumbnails. */
  readonly preview?: boolean;
  /** As a spectator in a crowd, it can take several frames at once, a little late. */
  readonly packs?: boolean;
  /** It can do without the frames that hold nothing new. */
  readonly sparse?: boolean;
  /** The network address whose share of the server it uses. */
  readonly address?: string;
  /** The ids of the rooms that send to it. The rooms keep this up to date. */
  readonly rooms: Set<string>;
  /** Asked before each snapshot. One that says no is skipped, and asks to catch up when it can. */
  isKeepingUp(): boolean;
  send(message: Message): void;
}

/** What a viewer is doing in a room, which is all that it takes to put it back there. */
export interface ViewerState {
  playing: boolean;
  keys: readonly Key[];
}

/** Sends one message to many, serializing it once where the transport can. */
export type Multicast = (viewers: Viewer[], message: Message) => void;
