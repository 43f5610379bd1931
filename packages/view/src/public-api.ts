// `fairground/view`: all that an installed game's view may import, besides `fairground/game`, React and its own folder.

// Following a match
export type { Seat } from '@fairground/protocol';
export type { ViewProps } from './frame/view-props.ts';
export { useSnapshot } from './match/source.ts';
export { useIsMonitor } from './common/monitor-mode.ts';

// Real-time games
export { Playfield } from './frame/playfield.tsx';
export { useTick } from './match/use-tick.ts';
export type { Effect } from './stage/render/effects.ts';
export * from './stage/render/canvas.ts';
export { isDue, type Camera, type EventOf, type Renderer, type Scene } from './stage/render/renderer.ts';
export { Sprite } from './stage/render/sprite.ts';

// Keys and sound
export { useShortcuts } from './keys/shortcut.ts';
export { noise, tone } from './frame/page-link.ts';

// Parts of a page
export { Button } from './ui/button.tsx';
export { PlayerName } from './ui/player-name.tsx';
export { TimerBar } from './match/timer-bar.tsx';
