import { connectionStatus } from '../api/connection.ts';
import { refreshPlayer } from '../api/identity.ts';
import { refusedCode } from '../api/join-code.ts';
import { askServer } from '../api/server-info.ts';

const CHECK_MS = 10_000;

/** A page with no socket hears of no new join code, so it asks now and then while it is on show. */
export function keepCurrent(): void {
  const check = (): void => {
    const hasSocket = ['online', 'reconnecting'].includes(connectionStatus.get().state);
    if (document.hidden || hasSocket || refusedCode.get() !== undefined) return;
    void askServer();
  };
  void askServer();
  void refreshPlayer();
  setInterval(check, CHECK_MS);
  document.addEventListener('visibilitychange', check);
}
