// The replay page of `fairground bot --local --watch`. It is one file, with its match inside. scripts/pages.js builds it.
import '../jitless.ts';
import '../styles/inline-fonts.css';
import '../styles/tokens.css';
import '../styles/base.css';
import { CATALOG } from '@fairground/games/catalog.ts';
import { loadViews } from '@fairground/games/load-views.ts';
import { LOCAL_REPLAY_ID, localReplaySchema, openSpec, type LocalReplay } from '@fairground/protocol';
import { defineView, HostContext, trackFocus, unlockSoundOnGesture, type GameView } from '@fairground/view';
import { createRoot } from 'react-dom/client';
import { FramedRoom } from '../installed/framed-room.tsx';
import { localHost } from './local-host.tsx';
import { PracticePage } from './practice-page.tsx';

async function viewOf({ index, installed }: LocalReplay): Promise<GameView | undefined> {
  if (!installed) return (await loadViews()).get(index.game);
  return defineView(openSpec(installed.info), {
    RoomView: (props) => <FramedRoom {...props} {...installed} />,
    followsSource: true,
  });
}

async function start(root: HTMLElement, json: string): Promise<void> {
  const replay = localReplaySchema.parse(JSON.parse(json));
  const gameView = await viewOf(replay);
  createRoot(root).render(
    <HostContext value={localHost(replay, CATALOG)}>
      {gameView && <PracticePage replay={replay} gameView={gameView} />}
    </HostContext>,
  );
}

trackFocus();
unlockSoundOnGesture();
const root = document.getElementById('root');
if (root) void start(root, document.getElementById(LOCAL_REPLAY_ID)?.textContent ?? '');
