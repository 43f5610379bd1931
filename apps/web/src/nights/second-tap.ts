const DOUBLE_TAP_MS = 700;
const DOUBLE_TAP_PIXELS = 32;

type Tap = Pick<MouseEvent, 'timeStamp' | 'clientX' | 'clientY'>;

/** Drops the rest of a double tap, anywhere on the page: a command changes which button or link is under the finger. */
export function ignoreSecondTap(first: Tap): void {
  const check = (tap: MouseEvent): void => {
    const isSoon = tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
    const isNear = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
    if (!isSoon || !isNear) return removeEventListener('click', check, true);
    tap.preventDefault();
    tap.stopPropagation();
  };
  addEventListener('click', check, true);
}
