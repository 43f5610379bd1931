/** The test browser resolves this to loopback. Unlike localhost, it is no secure context over http. */
export const LAN_NAME = 'arcade.test';

export function onLan(url: string) {
  return url.replace('127.0.0.1', LAN_NAME);
}
