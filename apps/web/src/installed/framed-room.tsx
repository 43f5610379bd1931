import { fieldSchema, type GameInfo, type PackageView, type Snapshot } from '@fairground/protocol';
import {
  Banner,
  PlayerName,
  Scoreboard,
  StageFrame,
  useRoomState,
  useSnapshot,
  type FieldSnapshot,
  type RoomViewProps,
  type SnapshotSource,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { aspectOf } from './aspect.ts';
import styles from './installed.module.css';
import { ViewFrame } from './view-frame.tsx';

const SCORES_EVERY_MS = 150;
const NO_KEYS = {};

const numbers = z.array(z.number()).catch([]);
/** The fields of a real-time view that the page knows what to do with. */
const knownSchema = z.object({ scores: numbers, lives: numbers });

function isOut({ view }: Snapshot, seat: number): boolean {
  return knownSchema.parse(view).lives[seat] === 0;
}

function isField(source: SnapshotSource): source is SnapshotSource<FieldSnapshot> {
  return fieldSchema.safeParse(source.snapshot.view).success;
}

function Scores({ source }: { source: SnapshotSource }): ReactNode {
  const { view, seats } = useSnapshot(source, SCORES_EVERY_MS);
  const { scores } = knownSchema.parse(view);
  return (
    <ul className={`row ${styles.scores}`} aria-label="Scores">
      {seats.map((seat, index) => (
        <li key={index}>
          <span className="truncate">
            <PlayerName seat={seat} among={seats} />
          </span>
          <b>{scores[index]?.toLocaleString()}</b>
        </li>
      ))}
    </ul>
  );
}

interface FramedRoomProps extends RoomViewProps {
  info: Pick<GameInfo, 'title' | 'accent' | 'realtime' | 'keys'>;
  code: PackageView;
  /** The frame's page itself, where no server has it. */
  frame?: string;
}

/** An installed game's room view: its own frame, and for a real-time game, the stage around that. */
export function FramedRoom({ source, controls, info, code, frame: page }: FramedRoomProps): ReactNode {
  const [failure, setFailure] = useState<string>();
  const { seats, result } = useRoomState(source);
  const { title, accent, keys = NO_KEYS } = info;
  const fills = info.realtime && isField(source);
  const noteError = ({ message }: { message: string }): void => setFailure(message);
  const frame = <ViewFrame {...{ source, controls, title, accent, code, fills, page }} onError={noteError} />;
  const banner = failure && <Banner text={`This game’s view has a fault. ${failure}`} />;
  if (!fills)
    return (
      <>
        {banner}
        {frame}
      </>
    );
  return (
    <StageFrame
      {...{ source, controls, keys, isOut }}
      picture={frame}
      aspect={aspectOf(source.snapshot)}
      hud={<Scores key={source.snapshot.matchId} source={source} />}
      ending={result && <Scoreboard seats={seats} scores={result.scores} colorOf={() => accent} />}
    >
      {banner && <div className={styles.failure}>{banner}</div>}
    </StageFrame>
  );
}
