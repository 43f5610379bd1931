import { HOUSE_SEAT, rpsSpec, type Move } from '@fairground/games/rps/spec.ts';
import { randomId, type Player } from '@fairground/protocol';
import type { Message, Viewer } from '../../rooms/viewer.ts';
import type { Services } from '../services.ts';

/** A line client's seat at an ordinary RPS room, where it can be watched like anyone. */
export class LinePlayer implements Viewer {
  readonly player: Player;
  readonly format = 'json';
  readonly rooms = new Set<string>();
  private roomId = '';
  private throws = 0;
  private houseMove: Move | undefined;

  constructor(
    name: string,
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
    // The throw that reaches a match's limit is followed by the next match, which has no last round.
    else if (message[0] === 'snapshot')
      this.houseMove = rpsSpec.view.parse(message[1].view).last?.moves[HOUSE_SEAT] ?? this.houseMove;
  }

  /** Some clients send dummy moves, so the house here never learns. */
  async sit(): Promise<boolean> {
    const reply = await this.services.directory.create(this, {
      game: rpsSpec.id,
      options: { opponent: 'random' },
      visibility: 'public',
      inviteOnly: true,
      origin: 'line',
    });
    if (reply.ok) this.roomId = reply.roomId;
    return reply.ok;
  }

  /** The house's answer, once the round is stored. Undefined if it could not be played. */
  async play(move: Move): Promise<Move | undefined> {
    const reply = await this.services.router.ask(this, 'room:act', {
      roomId: this.roomId,
      id: String(this.throws++),
      action: { type: 'throw', move },
    });
    return reply.ok ? this.houseMove : undefined;
  }

  async leave(): Promise<void> {
    const { router } = this.services;
    await router.ask(this, 'room:leave', { roomId: this.roomId });
    router.drop(this);
  }
}
