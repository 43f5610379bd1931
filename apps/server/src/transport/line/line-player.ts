import type { LineAction, LineGame } from '@fairground/engine';
import { randomId, type Player } from '@fairground/protocol';
import type { Message, Viewer } from '../../rooms/viewer.ts';
import type { Services } from '../services.ts';
import { createRoom } from '../../rooms/matchmaking.ts';

/** A line client's seat at an ordinary room, where it can be watched like anyone. */
export class LinePlayer implements Viewer {
  readonly player: Player;
  readonly format = 'json';
  readonly rooms = new Set<string>();
  private roomId = '';
  private actions = 0;
  private onView: ((view: object) => void) | undefined;

  constructor(
    name: string,
    readonly address: string,
    private readonly services: Pick<Services, 'directory' | 'router'>,
    private readonly onRoomLost: () => void,
  ) {
    this.player = { id: randomId(), name, bot: false };
  }

  isKeepingUp(): boolean {
    return true;
  }

  send(message: Message): void {
    if (message[0] === 'room:notice') this.onRoomLost();
    else if (message[0] === 'snapshot') this.onView?.(message[1].view);
  }

  async sit({ id, options }: LineGame): Promise<boolean> {
    const reply = await createRoom(this.services.directory, this, {
      game: id,
      options,
      visibility: 'public',
      inviteOnly: true,
      origin: 'line',
    });
    if (reply.ok) this.roomId = reply.roomId;
    return reply.ok;
  }

  /** The answer, once the action is stored. Undefined if it could not be played. */
  async play(request: LineAction): Promise<string | undefined> {
    let answer: string | undefined;
    // The action that reaches a match's limit is followed by the next match, whose view holds no answer.
    this.onView = (view) => (answer = request.answer(view) ?? answer);
    const reply = await this.services.router.ask(this, 'room:act', {
      roomId: this.roomId,
      id: String(this.actions++),
      action: request.action,
    });
    return reply.ok ? answer : undefined;
  }

  async leave(): Promise<void> {
    const { router } = this.services;
    await router.ask(this, 'room:leave', { roomId: this.roomId });
    router.drop(this);
  }
}
