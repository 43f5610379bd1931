import { Playback } from '@fairground/client';
import type { LocalReplay } from '@fairground/protocol';
import {
  Banner,
  FullScreenButton,
  GameFrame,
  Loading,
  RecordLink,
  Toasts,
  toggleFullScreen,
  useHost,
  useReply,
  type GameView,
} from '@fairground/view';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { KeyLegend } from '../replays/keys.tsx';
import { PlaybackControls } from '../replays/playback-controls.tsx';
import { PlaybackView } from '../replays/playback-view.tsx';
import { ViewerLayout } from '../replays/viewer-layout.tsx';
import { BotNotes } from './bot-notes.tsx';
import styles from './practice.module.css';

const SEED_SHOWN = 16;

export function PracticePage({ replay, gameView }: { replay: LocalReplay; gameView: GameView }): ReactNode {
  const { index, seed, failure, notes, record } = replay;
  const { openReplay } = useHost();
  const opened = useReply(index.matchId, () => openReplay(index.matchId));
  const playback = useMemo(() => opened?.ok && new Playback(opened.replay), [opened]);
  const layout = useRef<HTMLDivElement>(null);
  useEffect(() => (playback ? playback.begin() : undefined), [playback]);
  if (!playback) return <Loading />;
  const score = record.result.scores.map((each) => each.toLocaleString()).join(' – ');
  return (
    <main className={styles.page}>
      <GameFrame
        gameView={gameView}
        subtitle={`Practice, seed ${seed.slice(0, SEED_SHOWN)} · Final score: ${score}`}
        tools={<RecordLink matchId={index.matchId} />}
      >
        {failure && <Banner text={`The match was lost. ${failure}`} />}
        <div className={styles.halves}>
          <ViewerLayout
            ref={layout}
            controls={
              <PlaybackControls playback={playback} apply={(command) => command(playback)}>
                <FullScreenButton onClick={() => toggleFullScreen(layout.current)} />
              </PlaybackControls>
            }
          >
            <PlaybackView playback={playback} gameView={gameView} />
          </ViewerLayout>
          <BotNotes playback={playback} notes={notes} />
        </div>
        <KeyLegend />
      </GameFrame>
      <Toasts>{null}</Toasts>
    </main>
  );
}
