import type { Room } from '@fairground/client';
import type { GameId, JsonObject, Snapshot } from '@fairground/protocol';
import type { ComponentType, CSSProperties } from 'react';

export interface RoomViewProps {
  /** Follow it with `useSnapshot`, or subscribe to `room.snapshots` and draw outside React. */
  room: Room;
  /** The viewer's seat in the current match. Undefined for a spectator. */
  seat: number | undefined;
  /** Does what the Close button does: asks first if anything is at stake, leaves, and shows the summary. */
  onClose: () => void;
}

export interface SummaryProps {
  /** The room's last snapshot. It has no `result` if the others play on. */
  snapshot: Snapshot;
  seat: number | undefined;
}

export interface ReplayNoteProps {
  /** The one on show. */
  snapshot: Snapshot;
}

/**
 * All that the hall and the generic pages know about a game. It is part of the first load, so keep it small:
 * every component but the artwork comes from `onDemand()`.
 */
export interface Cabinet {
  id: GameId;
  title: string;
  /** A CSS colour, bright enough to carry dark text. It is `var(--accent)` on the game's pages. */
  accent: string;
  tagline: string;
  /** An `<svg viewBox="0 0 320 240">` that fills the cabinet's screen. It can be on a page more than once. */
  Artwork: ComponentType;
  howToPlay: { aim: string; controls: { keys: string[]; does: string }[] };
  /** A few words on a room's mode, such as `Duel, first to 3`. */
  describeRoom: (options: JsonObject) => string;
  /** The page at `/play/:game`. Usually a `ModePicker`. */
  PlayPage: ComponentType<{ cabinet: Cabinet }>;
  /** Shown at `/rooms/:id` once the lobby has closed. It stays mounted from one match to the next. */
  RoomView: ComponentType<RoomViewProps>;
  /** Shown after Close, under the scores. Load it from the room view's file, so that Close works offline. */
  Summary?: ComponentType<SummaryProps>;
  /**
   * What a player loses by leaving a match that is being played, or undefined if nothing. A cabinet without this
   * always asks, in general words.
   */
  leaveWarning?: (snapshot: Snapshot) => string | undefined;
  /** Shown under a finished match's replay, beside its final score. */
  ReplayNote?: ComponentType<ReplayNoteProps>;
  /** More pages, by their paths from the root, such as `scenes/:id`. */
  routes?: { path: string; Page: ComponentType<{ cabinet: Cabinet }> }[];
  /** The room view explains itself on first play, so the card shows only on `?`. */
  ownHelp?: boolean;
  /** The room view has its own end screen, so the page adds no result, rematch button or record link. */
  ownEnding?: boolean;
}

export function accentOf(cabinet: Cabinet): CSSProperties & { '--accent': string } {
  return { '--accent': cabinet.accent };
}

/** For a room view that is only watched. Nobody but a seated player can close a match. */
export const UNSEATED: Omit<RoomViewProps, 'room'> = { seat: undefined, onClose: () => undefined };
