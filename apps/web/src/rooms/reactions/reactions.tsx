import type { Room } from '@fairground/client';
import { markedName, REACTIONS } from '@fairground/protocol';
import { rememberedStore, Switch, useStore } from '@fairground/view';
import { useEffect, useState, type CSSProperties, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { z } from 'zod';
import { ReactionIcon, type ReactionName } from './reaction-icon.tsx';
import styles from './reactions.module.css';

const MAX_AFLOAT = 10;
const AFLOAT_MS = 3000;

const LABELS: Record<ReactionName, string> = {
  cheer: 'Cheer',
  love: 'Love',
  wow: 'Wow',
  laugh: 'Laugh',
  ouch: 'Ouch',
  think: 'Think',
};

const reactionsOn = rememberedStore('reactions', z.boolean(), true);

interface FloatingReaction {
  /** No two that are afloat have the same one. */
  slot: number;
  reaction: ReactionName;
  /** A player's name. Spectators have none. */
  from: string | undefined;
}

function styleOf(slot: number): CSSProperties {
  return { '--slot': slot, '--sway': (slot % 3) - 1, '--afloat': `${AFLOAT_MS}ms` };
}

/** They rise along the edge of the window. When too many are showing, new ones are dropped. */
function FloatingReactions({ room }: { room: Room }): ReactNode {
  const [floating, setFloating] = useState<FloatingReaction[]>([]);
  useEffect(() => {
    const timers = new Map<number, ReturnType<typeof setTimeout>>();
    const stop = room.reactions.add(({ reaction, seat }) => {
      if (timers.size >= MAX_AFLOAT) return;
      let slot = 0;
      while (timers.has(slot)) slot++;
      const added = {
        slot,
        reaction,
        from: seat === null ? undefined : room.snapshot.seats.map(markedName)[seat],
      };
      const remove = (): void => {
        timers.delete(slot);
        setFloating((all) => all.filter((each) => each !== added));
      };
      timers.set(slot, setTimeout(remove, AFLOAT_MS));
      setFloating((all) => [...all, added]);
    });
    return () => {
      stop();
      timers.forEach(clearTimeout);
    };
  }, [room]);
  return createPortal(
    <div className={styles.sky} aria-hidden="true">
      {floating.map(({ slot, reaction, from }) => (
        <div key={slot} data-reaction={reaction} style={styleOf(slot)}>
          <ReactionIcon name={reaction} />
          {from !== undefined && <bdi className="truncate">{from}</bdi>}
        </div>
      ))}
    </div>,
    document.body,
  );
}

export function Reactions({ room }: { room: Room }): ReactNode {
  const isOn = useStore(reactionsOn);
  return (
    <div className={`row ${styles.reactions}`} role="group" aria-label="Reactions">
      <div>
        {REACTIONS.map((name) => (
          <button
            key={name}
            type="button"
            aria-label={LABELS[name]}
            title={LABELS[name]}
            disabled={!isOn}
            // One that is refused, as when they come too fast, simply does not appear.
            onClick={() => void room.react(name)}
          >
            <ReactionIcon name={name} />
          </button>
        ))}
      </div>
      <Switch label="Reactions" checked={isOn} onChange={reactionsOn.set} />
      {isOn && <FloatingReactions key={room.id} room={room} />}
    </div>
  );
}
