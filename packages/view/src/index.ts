// `fairground/view`: all that a game's view may import, besides `fairground/game`, React and its own folder.

// Defining a view
export { onDemand } from './common/on-demand.ts';
export { defineView } from './pages/define-view.tsx';
export type {
  GameView,
  PageProps,
  PlayPageProps,
  RoomViewProps,
  SummaryProps,
  BotExample,
} from './pages/game-view.ts';

// Following a match
export { isContestRoom, markedName, type Seat } from '@fairground/protocol';
export { isForfeit, membersOf } from './match/seating.ts';
export { useRoomState, useSnapshot, type Controls, type SnapshotSource } from './match/source.ts';
export { RecordLink, RematchButton, ReplayLink } from './match/ending.tsx';
export { TimerBar } from './match/timer-bar.tsx';

// The app around the view
export { useHost, type Host } from './common/host.ts';
export { useIsMonitor } from './common/monitor-mode.ts';
export { useReply } from './common/use-reply.ts';
export { useRequest } from './common/use-request.ts';
export { isBusy } from '@fairground/client';
export { describeError } from './common/errors.ts';
export { save } from './common/save.ts';
export { randomId } from '@fairground/protocol';

// State that outlasts a component
export { createStore, rememberedStore, useStore, type Store } from './common/store.ts';
export { keptStore } from './common/kept-store.ts';
export { readFromHistory, saveInHistory } from './common/history-entry.ts';

// Real-time games
export { Stage } from './stage/stage.tsx';
export { useTick } from './match/use-tick.ts';
export { Scoreboard } from './stage/hud/scoreboard.tsx';
export type { Effect } from './stage/render/effects.ts';
export * from './stage/render/canvas.ts';
export { wrappedPlaces, type Size } from './stage/render/geometry.ts';
export { CAMERA_SECONDS } from './stage/render/painter.ts';
export { isDue, type Camera, type EventOf, type Renderer, type Scene } from './stage/render/renderer.ts';
export { Sprite } from './stage/render/sprite.ts';

// Party modes
export { Arena, MatchPodium } from './party/arena.tsx';
export { ArenaShips, colorOfSeat } from './party/arena-ships.ts';
export { PartyName } from './party/emblem.tsx';
export { rankSeats } from './party/ranks.ts';
export { useArenaMode } from './party/use-arena-mode.tsx';

// Keys, screen and sound
export { isForSomethingElse, useShortcuts } from './keys/shortcut.ts';
export { useTimeout } from './common/timers.ts';
export { useMedia, usePixelRatio } from './common/use-media.ts';
export { noise, tone } from './sound/synth.ts';

// Parts of a page
export { formatTime } from './common/clock-time.ts';
export { GameFrame } from './pages/game-frame.tsx';
export { HowToPlay } from './pages/how-to-play.tsx';
export { ListingSwitch } from './pages/listing.tsx';
export { ModePicker, type Mode } from './pages/mode-picker.tsx';
export { Button, ButtonLink, IconButton, Link } from './ui/button.tsx';
export { BusyPage } from './ui/busy.tsx';
export { Confirm } from './ui/confirm.tsx';
export { Dialog } from './ui/dialog.tsx';
export { Choice, ErrorText, Field, Form, Switch } from './ui/field.tsx';
export { Banner, Loading, Message } from './ui/message.tsx';
export { OneFieldForm } from './ui/one-field-form.tsx';
export { PlayerName } from './ui/player-name.tsx';
export { Proof, ProofPanel, type ProofStatus } from './ui/proof.tsx';
export { toast } from './ui/toast.tsx';
