import { lastRefusal } from '../api/arcade-api.ts';
import { connectionStatus } from '../api/connection.ts';
import { refusedCode } from '../api/join-code.ts';
import { askServer } from '../api/server-info.ts';
import { refreshPlayer } from '../api/sign-in.ts';

const CHECK_MS = 10_000;

/** A page with no socket hears of no change to the settings, so it asks now and then while it is on show. */
export function keepCurrent(): void {
  const check = (): void => {
    const hasSocket = ['online', 'reconnecting'].includes(connectionStatus.get().state);
    if (document.hidden || hasSocket || refusedCode.get() !== undefined) return;
    void askServer();
  };
  void askServer();
  void refreshPlayer();
  lastRefusal.subscribe(() => {
    if (['login_required', 'game_disabled'].includes(lastRefusal.get()?.error.code ?? '')) void askServer();
  });
  setInterval(check, CHECK_MS);
  document.addEventListener('visibilitychange', check);
}
