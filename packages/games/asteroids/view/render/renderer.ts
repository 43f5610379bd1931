import { clamp, TAU, TICKS_PER_SECOND } from 'fairground/game';
import { Sprite, wrappedPlaces, type Context, type Renderer } from 'fairground/view';
import { letteringPath } from '../../scene/lettering.ts';
import { SCREEN } from '../../scene/ranges.ts';
import {
  circlePath,
  glowing,
  INKS,
  rockShape,
  SAUCER_HALF_WIDTH,
  saucerShape,
  scatter,
  shipShape,
  SPACE,
  starField,
  type Shape,
} from '../../scene/shapes.ts';
import { MAX_ASTEROIDS_SHIPS, type AsteroidsEntity, type AsteroidsSnapshot } from '../../spec.ts';
import { lineScaleAt, paintShape } from './canvas-shape.ts';
import { react, type AsteroidsScene } from './debris.ts';
import { heartbeats } from './heartbeat.ts';
import { ACCENT, FLAME_INK, SAUCER_INK, seatInk } from './palette.ts';

/** Pixels beyond a body's radius that its flame, glow or streak can reach. */
const OVERHANG = 45;
/** A saucer is drawn this much wider than the disk that can be hit, since it is also flatter. */
const SAUCER_SPREAD = 1.3;
/** What enters at an edge fades in, over these pixels for a saucer and these ticks for a wave. */
const FADE_PIXELS = 30;
const FADE_TICKS = 20;
/** Radians a second. */
const FASTEST_SPIN = 1.1;
/** A shot's streak shows where it was this many seconds ago. */
const STREAK_SECONDS = 0.035;
const EXHAUST_PER_SECOND = 45;
const REMEMBERED_SHAPES = 512;

const FLAME = [...glowing('M0 5L-18 0L0 -5', FLAME_INK), ...glowing('M0 0L-8 0', INKS.yellow)];
const SAUCER_SHOT = glowing('M-5 0L0 -5L5 0L0 5Z', SAUCER_INK, INKS.white);
const YOU = glowing(letteringPath('YOU', 14, 'center'), INKS.white);
/** The ship's tail, along its axis. */
const TAIL = -11;

/** The background: a faint glow in the middle, and fainter stars. It is larger than the field, to cover a shake. */
function monitorSprite(): Sprite {
  const [width, height] = [SCREEN.width + 2 * OVERHANG, SCREEN.height + 2 * OVERHANG];
  return new Sprite({ width, height }, (context) => {
    const glow = context.createRadialGradient(0, 0, 0, 0, 0, 0.62 * width);
    glow.addColorStop(0, '#08171f');
    glow.addColorStop(1, SPACE);
    context.fillStyle = glow;
    context.fillRect(-width / 2, -height / 2, width, height);
    context.translate(-SCREEN.width / 2, -SCREEN.height / 2);
    paintShape(context, starField(1, 1, 0.25));
  });
}

/** The rim glows with each heartbeat, for those who play with the sound off. */
function drawPulse(context: Context, { view, reducedMotion }: AsteroidsScene): void {
  const isBeating = !reducedMotion && view.entities.some(({ kind }) => kind === 'rock');
  context.globalAlpha = 0.1 + (isBeating ? 0.14 * (1 - (heartbeats(view) % 1)) ** 2 : 0);
  context.strokeStyle = ACCENT;
  for (const width of [5, 14]) {
    context.lineWidth = width;
    context.strokeRect(0, 0, view.width, view.height);
    context.globalAlpha /= 3;
  }
  context.globalAlpha = 1;
}

/** The newest snapshot has it, so that the flame answers the key as soon as it can. */
export function isThrusting({ latest }: AsteroidsScene, seat: number | undefined): boolean {
  const ship = latest.view.entities.find(({ id }) => id === seat);
  return latest.phase === 'playing' && ship?.kind === 'ship' && ship.thrust;
}

function addExhaust({ x, y, angle }: AsteroidsEntity<'ship'>, { effects, elapsed }: AsteroidsScene): void {
  const nozzle = { x: x + 2 * TAIL * Math.cos(angle), y: y + 2 * TAIL * Math.sin(angle) };
  const plume = {
    color: FLAME_INK,
    speed: 170,
    seconds: 0.4,
    width: 1.5,
    heading: angle + TAU / 2,
    spread: 0.6,
  };
  effects.sparks(nozzle, { ...plume, count: EXHAUST_PER_SECOND * elapsed });
}

/** Draws bodies around the origin, and keeps the shapes that it has made for them. */
class Beam {
  lineScale = 1;
  private readonly shapes = new Map<string, Shape>();

  draw(context: Context, entity: AsteroidsEntity, scene: AsteroidsScene): void {
    if (entity.kind === 'rock') this.rock(context, entity, scene);
    else if (entity.kind === 'saucer') this.saucer(context, entity, scene);
    else if (entity.kind === 'shot') this.shot(context, entity, scene);
    else this.ship(context, entity, scene);
  }

  private paint(context: Context, key: string, make: () => Shape, scale: number = 1): void {
    if (this.shapes.size > REMEMBERED_SHAPES) this.shapes.clear();
    const shape = this.shapes.get(key) ?? make();
    this.shapes.set(key, shape);
    context.scale(scale, scale);
    paintShape(context, shape, this.lineScale / scale);
  }

  private rock(context: Context, { id, radius }: AsteroidsEntity, { view }: AsteroidsScene): void {
    // Ids start after the ships', so a scene's rocks get the outlines that they have in its picture.
    const seed = id - MAX_ASTEROIDS_SHIPS;
    const spin = (2 * scatter(-id)() - 1) * FASTEST_SPIN * Math.min(1, 20 / radius);
    if (view.wave > 1) context.globalAlpha = clamp((view.tick - view.waveAt) / FADE_TICKS, 0, 1);
    context.rotate((spin * view.tick) / TICKS_PER_SECOND);
    this.paint(context, `rock ${seed} ${radius}`, () => rockShape(seed, radius, 'vector'));
  }

  private saucer(context: Context, saucer: AsteroidsEntity<'saucer'>, scene: AsteroidsScene): void {
    const ink = saucer.color ? INKS[saucer.color] : SAUCER_INK;
    const scale = (SAUCER_SPREAD * saucer.radius) / SAUCER_HALF_WIDTH;
    context.globalAlpha = clamp(Math.min(saucer.x, scene.view.width - saucer.x) / FADE_PIXELS, 0, 1);
    this.paint(context, `saucer ${ink}`, () => saucerShape(ink, 'vector'), scale);
  }

  private shot(context: Context, shot: AsteroidsEntity<'shot'>, scene: AsteroidsScene): void {
    const ink = shot.seat === undefined ? SAUCER_INK : seatInk(scene.snapshot.options, shot.seat);
    const streak = `M0 0L${-shot.vx * STREAK_SECONDS} ${-shot.vy * STREAK_SECONDS}`;
    paintShape(context, [{ path: streak, stroke: ink, width: 2.5, opacity: 0.5 }], this.lineScale);
    const dot = (): Shape => glowing(circlePath(0, 0, shot.radius), ink, INKS.white);
    if (shot.seat === undefined) paintShape(context, SAUCER_SHOT, this.lineScale);
    else this.paint(context, `shot ${ink}`, dot);
  }

  private ship(context: Context, ship: AsteroidsEntity<'ship'>, scene: AsteroidsScene): void {
    const ink = seatInk(scene.snapshot.options, ship.seat);
    if (ship.safeUntil > scene.view.tick) this.shield(context, ship, scene, ink);
    context.rotate(ship.angle);
    this.paint(context, `ship ${ship.seat} ${ink}`, () => shipShape(ink, 'vector', ship.seat));
    if (!isThrusting(scene, ship.seat)) return;
    context.translate(TAIL, 0);
    context.scale(scene.reducedMotion ? 1 : 1 + 0.3 * Math.sin(scene.seconds * 70), 1);
    paintShape(context, FLAME, this.lineScale);
  }

  /** A ring that fades as the ship's safety runs out. Among several ships, the viewer's own is named meanwhile. */
  private shield(context: Context, ship: AsteroidsEntity<'ship'>, scene: AsteroidsScene, ink: string): void {
    context.save();
    context.globalAlpha = 0.7 * Math.min(1, (ship.safeUntil - scene.view.tick) / TICKS_PER_SECOND);
    this.paint(context, `shield ${ink}`, () => glowing(circlePath(0, 0, 27), ink));
    context.translate(0, 38);
    if (scene.view.scores.length > 1 && ship.seat === scene.seat) paintShape(context, YOU, this.lineScale);
    context.restore();
  }
}

export function createAsteroidsRenderer(): Renderer<AsteroidsSnapshot> {
  const [monitor, beam] = [monitorSprite(), new Beam()];
  return {
    wraps: true,
    angles: { angle: 'turn' },
    react,
    draw(context, scene) {
      const { view, density, camera } = scene;
      monitor.draw(context, density, view.width / 2, view.height / 2);
      drawPulse(context, scene);
      beam.lineScale = lineScaleAt(camera.scale);
      // Ships have the lowest ids, and go on top.
      for (const entity of view.entities.toReversed()) {
        if (entity.kind === 'ship' && isThrusting(scene, entity.seat)) addExhaust(entity, scene);
        for (const { x, y } of wrappedPlaces(entity, entity.radius + OVERHANG, view)) {
          context.save();
          context.translate(x, y);
          beam.draw(context, entity, scene);
          context.restore();
        }
      }
    },
  };
}
