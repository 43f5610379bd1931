import { clamp } from 'fairground/game';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Facing } from '../spec.ts';
import styles from './message-box.module.css';

const WORDS_PER_SECOND = 4;
/** In pixels. Text that is too long even at the smallest scrolls. */
const FONT_SIZES = [28, 24, 22, 20, 18, 16, 15, 14, 13, 12];
/** Such text rolls by itself, but rests for this share of its time at either end. */
const ROLL_REST = 0.25;

interface MessageBoxProps {
  text: string;
  side: Facing;
  /** Called when the text has had its time. Unmounting the box cancels that. */
  onExpire: () => void;
}

function readingMs(text: string): number {
  return (1000 * (text.match(/\S+/g)?.length ?? 0)) / WORDS_PER_SECOND;
}

/** The largest size at which all of it shows, with no word broken. */
function fitText(box: HTMLElement): void {
  // Trying other sizes loses the reader's place.
  const { scrollTop } = box;
  box.style.overflowWrap = 'normal';
  for (const size of FONT_SIZES) {
    box.style.fontSize = `${size}px`;
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) break;
  }
  box.style.overflowWrap = '';
  box.scrollTop = scrollTop;
}

/** Rolls until the reader scrolls for themselves. Returns the function that stops it. */
function roll(box: HTMLElement, ms: number): () => void {
  const startedAt = performance.now();
  let request = requestAnimationFrame(function step() {
    const share = ((performance.now() - startedAt) / ms - ROLL_REST) / (1 - 2 * ROLL_REST);
    box.scrollTop = clamp(share, 0, 1) * (box.scrollHeight - box.clientHeight);
    request = requestAnimationFrame(step);
  });
  const listening = new AbortController();
  const stop = (): void => {
    cancelAnimationFrame(request);
    listening.abort();
  };
  for (const name of ['wheel', 'pointerdown', 'focus'])
    box.addEventListener(name, stop, { passive: true, signal: listening.signal });
  return stop;
}

/** Shows any text on one side of a frame, which must be its containing block and size container. */
export function MessageBox({ text, side, onExpire }: MessageBoxProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const expire = useEffectEvent(onExpire);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return undefined;
    const fit = (): void => fitText(box);
    const resizing = new ResizeObserver(fit);
    resizing.observe(box, { box: 'border-box' });
    void document.fonts.ready.then(fit);
    fit();
    return () => resizing.disconnect();
  }, [text]);

  useEffect(() => {
    const timer = setTimeout(() => expire(), readingMs(text));
    const stopRolling = ref.current && roll(ref.current, readingMs(text));
    return () => {
      clearTimeout(timer);
      stopRolling?.();
    };
  }, [text]);

  // Screen readers read an alert out as it appears, which they do not promise for a status.
  return (
    <div ref={ref} className={styles.box} data-side={side} role="alert" aria-label="Message" tabIndex={0}>
      <p>{text}</p>
    </div>
  );
}
