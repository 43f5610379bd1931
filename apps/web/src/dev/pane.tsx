import { KEYS, type DevBuild, type Key, type Reply } from '@fairground/protocol';
import { HeldKeys, readKeyboard, type RoomViewProps } from '@fairground/view';
import { useEffect, useMemo, type ReactNode } from 'react';
import { aspectOf } from '../installed/aspect.ts';
import { ViewFrame } from '../installed/view-frame.tsx';
import styles from './dev.module.css';
import { send } from './link.ts';

interface PaneProps {
  build: DevBuild;
  source: RoomViewProps['source'];
  /** Undefined for the spectator. */
  seat: number | undefined;
  /** In a real-time game: whether the keyboard steers this seat. */
  hasKeys: boolean;
  onChoose: () => void;
}

/** What one seat, or a spectator, sees. */
export function Pane({ build: { info, code, hash }, source, seat, hasKeys, onChoose }: PaneProps): ReactNode {
  const controls = useMemo(
    () =>
      seat === undefined
        ? undefined
        : {
            seat,
            act: (action: object): Promise<Reply> => send({ type: 'act', seat, action: { ...action } }),
          },
    [seat],
  );
  useEffect(() => {
    if (seat === undefined || !hasKeys) return undefined;
    const used = KEYS.filter((key) => info.keys?.[key]);
    const held = new HeldKeys(used, (keys: readonly Key[]) => void send({ type: 'keys', seat, keys }));
    const stop = readKeyboard(held);
    return () => {
      stop();
      held.releaseAll();
    };
  }, [seat, hasKeys, info.keys]);
  const title = seat === undefined ? 'Spectator' : `Seat ${seat}`;
  return (
    <section className={styles.pane} aria-label={title} data-keys={hasKeys}>
      <header className="row">
        <h2>{title}</h2>
        {info.realtime && seat !== undefined && (
          <label className="hint">
            <input type="radio" name="keys" checked={hasKeys} onChange={onChoose} /> has the keyboard
          </label>
        )}
      </header>
      <div
        className={info.realtime ? styles.field : undefined}
        style={{ aspectRatio: info.realtime ? aspectOf(source.snapshot) : undefined }}
      >
        <ViewFrame
          key={hash}
          {...{ source, controls, code, title }}
          accent={info.accent}
          fills={info.realtime}
          isSilent={seat !== 0}
          onError={(error) => void send({ type: 'viewError', ...error })}
        />
      </div>
    </section>
  );
}
