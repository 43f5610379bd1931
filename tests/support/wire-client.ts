import { io, type Socket } from 'socket.io-client';
import { onTestFinished } from 'vitest';

export async function signUp(url: string, name: string, bot = false) {
  const response = await fetch(`${url}api/v1/players`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name, bot }),
  });
  return response.json();
}

/** A plain Socket.IO client, as an outside program would write it. It keeps all that it is sent. */
export class WireClient {
  readonly socket: Socket;
  /** Events and acks, in the order they came. */
  readonly received: [event: string, payload: unknown][] = [];
  private actions = 0;

  private constructor(url: string, auth: object, options: object) {
    const { origin, pathname } = new URL(url);
    this.socket = io(origin, {
      path: `${pathname}socket.io`,
      auth: { protocol: 1, ...auth },
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
      ...options,
    });
    this.socket.onAny((event, payload) => this.received.push([event, payload]));
    onTestFinished(() => void this.socket.close());
  }

  /** Rejects with the server's coded error. It is closed when the test ends. */
  static connect(url: string, auth: object = {}, options: object = {}) {
    const client = new WireClient(url, auth, options);
    return new Promise<WireClient>((resolve, reject) => {
      client.socket.once('connect', () => resolve(client));
      client.socket.once('connect_error', (error) => reject(error.data ?? error));
    });
  }

  static async player(url: string, name: string, bot = false) {
    const { token, player } = await signUp(url, name, bot);
    return Object.assign(await WireClient.connect(url, { token }), { token, playerId: player.id });
  }

  get snapshot() {
    return this.all('snapshot').at(-1);
  }

  all(event: string) {
    return this.received.filter(([name]) => name === event).map(([, payload]) => payload);
  }

  ask(event: string, payload?: unknown) {
    return new Promise((resolve) => {
      this.socket.emit(event, payload, (reply) => {
        this.received.push(['ack', reply]);
        resolve(reply);
      });
    });
  }

  act(roomId: string, action: object) {
    return this.ask('room:act', { roomId, id: `${this.socket.id}-${this.actions++}`, action });
  }

  throw(roomId: string, move: string, id = `${this.socket.id}-${this.actions++}`) {
    return this.ask('room:act', { roomId, id, action: { type: 'throw', move } });
  }
}

export function refusal(code: string) {
  return { ok: false, error: { code } };
}
