// Fairground's Asteroids rules in a Colyseus room, on its default transport. It stores and checks nothing.
import { defineRoom, defineServer, Room } from '@colyseus/core';
import { randomBytes } from 'node:crypto';
import { asteroidsRules as rules } from '../../packages/games/asteroids/rules/index.ts';
import { TICKS_PER_SECOND } from '../../packages/protocol/src/realtime.ts';
import { clear, Field, show } from './state.js';

/** As long as Fairground's. */
const COUNTDOWN_MS = 3000;

/** Colyseus's default, 20 patches a second. It does not follow Fairground's rate. */
const PATCH_MS = 50;

class AsteroidsRoom extends Room {
  state = new Field();
  patchRate = PATCH_MS;
  keys = [[]];
  messages = {
    keys: (client, keys) => {
      if (client === this.pilot) this.keys[0] = keys;
    },
  };

  onCreate({ scene }) {
    this.scene = scene;
    this.openMatch();
    this.setFixedTimestep(() => this.step(), TICKS_PER_SECOND);
  }

  onJoin(client) {
    this.pilot ??= client;
  }

  /** Once a patch, not once a tick, which would be three times the work. */
  onBeforePatch() {
    show(this.state, this.game);
  }

  openMatch() {
    const seed = randomBytes(32).toString('hex');
    const options = { seats: 1, scene: this.scene };
    this.game = rules.setup({ options, tuning: rules.tuning.current, seed, layoutSeed: seed, players: 1 });
    clear(this.state);
    this.state.playing = false;
    this.clock.setTimeout(() => (this.state.playing = true), COUNTDOWN_MS);
  }

  step() {
    if (!this.state.playing) return;
    rules.tick(this.game, this.keys);
    if (rules.isFinished(this.game)) this.openMatch();
  }
}

const server = defineServer({ rooms: { asteroids: defineRoom(AsteroidsRoom) }, greet: false });
await server.listen(0, '127.0.0.1');
console.log(`Colyseus is open at http://127.0.0.1:${server.transport.server.address().port}/`);
