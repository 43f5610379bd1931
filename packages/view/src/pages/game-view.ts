import type { Action, GameSpec, HowToPlay, JsonObject, ModeSpec, Snapshot } from '@fairground/protocol';
import type { ComponentType, CSSProperties, ReactNode } from 'react';
import type { Controls, SnapshotSource } from '../match/source.ts';
import type { KeyLabels } from '../stage/input/touch-controls.tsx';

export interface RoomViewProps<Spec extends GameSpec = GameSpec> {
  /** Follow it with `useSnapshot`, or subscribe to `source.snapshots` and draw outside React. */
  source: SnapshotSource<Snapshot<Spec>>;
  /** Undefined for a spectator, and in a replay. */
  controls: Controls<Action<Spec>> | undefined;
}

export interface SummaryProps<Spec extends GameSpec = GameSpec> {
  /** The room's last snapshot. It has no `result` if the others play on. */
  snapshot: Snapshot<Spec>;
  seat: number | undefined;
}

export interface PlayPageProps {
  gameView: GameView;
  /** After Play again: the options of the match that was just played. */
  lastOptions?: JsonObject;
}

export interface PageProps {
  gameView: GameView;
  /** The `:name` parts of the page's path. */
  params: Partial<Record<string, string>>;
}

/** A match that the `/bots` page offers a command for. */
interface BotMatch {
  title: string;
  /** The bot runner's flags, each with its value, or with `true` if it takes none. */
  flags: Record<string, string | true>;
  /** What will happen. */
  outcome: ReactNode;
}

/**
 * A game's starter bot, as the `/bots` page offers it. It is the default export of `view/bot-example.tsx`, and no part
 * of the `GameView`, so that the hall does not load it.
 */
export interface BotExample {
  /** By language: its name under `downloads/`, which all games share. The extension decides the command that runs it. */
  files: Record<string, string>;
  /** On the server. The page adds `--game`. */
  matches: BotMatch[];
  /** Explains what a bot reads and prints. The page styles its `<svg>`, which should be 300 units wide, and its `<dl>`. */
  Guide: ComponentType;
}

/** What the big screen and the pads need of a game's party mode. Its view must hold `scores`, by seat. */
interface PartyView<Spec extends GameSpec> {
  title: string;
  /** Three short lines, which a room reads in ten seconds. */
  explanation: string[];
  /** For a real-time mode, whose pad is a stick and a button each for `fire` and `special`. */
  keys?: KeyLabels;
  /** For any other: the controls, which fill their parent. */
  Pad?: ComponentType<RoomViewProps<Spec>>;
}

/**
 * All that the app knows of a game's look. It is part of the hall's first load, so keep it small: every component but
 * the artwork should come from `onDemand()`.
 */
export interface GameView<Spec extends GameSpec = GameSpec> {
  /** These six are the spec's. */
  id: string;
  title: string;
  accent: string;
  tagline: string;
  howToPlay: HowToPlay;
  modes: readonly ModeSpec[];
  /** Shown at `/rooms/:id` once the lobby has closed, in replays and on TV. It stays mounted from one match to the next. */
  RoomView: ComponentType<RoomViewProps<Spec>>;
  /** An `<svg viewBox="0 0 320 240">` for the game's tile in the hall. It can be on a page more than once. */
  Artwork: ComponentType;
  /** A few words on a room's mode, such as `Duel, first to 3`. Options that have a default may be missing. */
  describeRoom: (options: JsonObject) => string;
  /** The page at `/play/:game`. Usually a `ModePicker`. */
  PlayPage: ComponentType<PlayPageProps>;
  /** Shown after Close, under the scores. Load it from the room view's file, so that Close works offline. */
  Summary?: ComponentType<SummaryProps<Spec>>;
  /**
   * What a player loses by leaving a match that is being played, or undefined if nothing. Without this, the page always
   * asks, in general words.
   */
  leaveWarning?: (snapshot: Snapshot<Spec>) => string | undefined;
  /** Shown under a finished match's replay, beside its final score. It gets the snapshot on show. */
  ReplayNote?: ComponentType<Pick<SummaryProps<Spec>, 'snapshot'>>;
  /** More pages, by their paths from the root, such as `scenes/:id`. */
  routes?: { path: string; Page: ComponentType<PageProps> }[];
  /** For the `/proofs` page: how the game's commitments work, and what they cannot show. */
  proofs?: { title: string; Explanation: ComponentType; limits?: string[] };
  /** For a game that stores scenes: draws one as an `<img>`, for the admin page. */
  SceneImage?: ComponentType<{ scene: unknown; createdAt: string }>;
  party?: PartyView<Spec>;
  /** Something that is the same for everybody for a day, which the hall offers with the day's best on its board. */
  daily?: { title: string; board: string };
  /** The room view explains itself on first play, so the how-to-play card shows only on `?`. */
  ownHelp?: boolean;
  /** The room view has its own end screen, as a `Stage` does, so the page adds no result, rematch button or record link. */
  ownEnding?: boolean;
  /** The room view starts afresh by itself when it is given another source, and is slow to mount, so a seek keeps it. */
  followsSource?: boolean;
}

export function accentOf({ accent }: GameView): CSSProperties {
  return { '--accent': accent };
}
