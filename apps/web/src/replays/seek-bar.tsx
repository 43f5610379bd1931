import type { Marker, ReplayIndex } from '@fairground/protocol';
import { useTimeout } from '@fairground/view';
import { memo, useState, type CSSProperties, type ReactNode } from 'react';
import styles from './seek-bar.module.css';

/** A drag seeks no more often than this, since each seek may fetch a segment. */
const DRAG_SEEK_MS = 120;

/** A score is a dot and a death is a cross. */
export function MarkerShape({ kind, style }: { kind: Marker['kind']; style?: CSSProperties }): ReactNode {
  return <i className={styles.marker} data-marker={kind} style={style} />;
}

const Markers = memo(function Markers({ index }: { index: ReplayIndex }): ReactNode {
  return index.markers.map(({ kind, atMs }, place) => (
    <MarkerShape key={place} kind={kind} style={{ '--share': atMs / (index.durationMs || 1) }} />
  ));
});

interface SeekBarProps {
  /** From 0 at the start to 1 at the end. */
  share: number;
  /** The position, in words. */
  text: string;
  index: ReplayIndex | undefined;
  onSeek: (share: number) => void;
}

export function SeekBar({ share, text, index, onSeek }: SeekBarProps): ReactNode {
  const [dragged, setDragged] = useState<number>();
  const isDragged = dragged !== undefined;
  useTimeout(() => {
    if (isDragged) onSeek(dragged);
    setDragged(undefined);
  }, isDragged && DRAG_SEEK_MS);
  return (
    <div className={styles.bar}>
      {index && <Markers index={index} />}
      <input
        type="range"
        aria-label="Seek"
        aria-valuetext={text}
        min={0}
        max={1}
        step="any"
        value={dragged ?? share}
        style={{ '--share': dragged ?? share }}
        onChange={(event) => setDragged(event.target.valueAsNumber)}
        // After a click, Up, Down, Home and End still scroll the page.
        onPointerUp={({ currentTarget }) => void setTimeout(() => currentTarget.blur())}
      />
    </div>
  );
}
