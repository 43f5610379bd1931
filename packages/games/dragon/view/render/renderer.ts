import { clamp, type Point } from 'fairground/game';
import { displayFont, markedName, type Context, type Renderer } from 'fairground/view';
import type { DragonBody, DragonSnapshot, DragonStage } from '../../spec.ts';
import { Backdrop, drawMotes, Gloom } from './atmosphere.ts';
import { burst, drawFireball, trailSmoke } from './bursts.ts';
import { aimCamera, followedDragon } from './camera.ts';
import { Minimap } from './chart.ts';
import { DragonFigure, drawHatchling } from './creatures.ts';
import { at, glow, strokeDial, write, type DragonScene } from './drawing.ts';
import { drawNest, drawPointer, isRipe } from './nests.ts';
import { COLORS, hideOf } from './palette.ts';
import { RockTiles } from './rock.ts';
import { surveyTerrain, type Terrain } from './terrain.ts';

/** CSS pixels. A frame narrower than `THUMBNAIL_WIDTH` has no minimap or pointers. */
const MINIMAP = { margin: 10, share: 0.17, least: 96, most: 260 };
const THUMBNAIL_WIDTH = 280;
/** Anything further than this outside the frame, in the world's pixels, cannot show in it. */
const OFFSTAGE = 180;

interface Scenery {
  rock: string;
  terrain: Terrain;
  tiles: RockTiles;
  minimap: Minimap;
}

function isOnStage({ x, y }: Point, { camera, frame }: DragonScene): boolean {
  const within = (gap: number, size: number): boolean => Math.abs(gap) < size / camera.scale / 2 + OFFSTAGE;
  return within(x - camera.x, frame.width) && within(y - camera.y, frame.height);
}

/** Over a dragon: a dial while its fire recharges, and in company its name and life. */
function drawTags(
  context: Context,
  dragon: DragonBody,
  { view, snapshot }: DragonScene,
  stage: DragonStage,
  font: string,
): void {
  const wait = (dragon.fireAt - view.tick) / stage.rechargeTicks;
  if (wait > 0) {
    at(context, dragon.x, dragon.y + 46, () => {
      strokeDial(context, 8, 1, '#00000080', 6);
      strokeDial(context, 8, Math.max(0, 1 - wait), COLORS.ember, 4);
    });
  }
  if (view.life.length === 1) return;
  const { wing } = hideOf(dragon.seat);
  write(
    context,
    snapshot.seats.map(markedName)[dragon.seat] ?? '',
    { x: dragon.x, y: dragon.y - 84 },
    font,
    wing,
  );
  context.fillStyle = '#000000a0';
  context.fillRect(dragon.x - 27, dragon.y - 73, 54, 7);
  context.fillStyle = wing;
  context.fillRect(dragon.x - 26, dragon.y - 72, (52 * (view.life[dragon.seat] ?? 0)) / stage.fullLife, 5);
}

/** `chosen` gives the seat to follow, for a viewer with no dragon of their own. */
export function createDragonRenderer(chosen?: () => number | undefined): Renderer<DragonSnapshot> {
  const font = displayFont(15);
  const [backdrop, gloom] = [new Backdrop(), new Gloom()];
  const figures = new Map<number, DragonFigure>();
  let scenery: Scenery | undefined;
  /** Where the followed dragon is, or fell. */
  let focus: Point | undefined;

  function sceneryOf({ map }: DragonStage): Scenery {
    if (scenery?.rock === map.rock) return scenery;
    const terrain = surveyTerrain(map);
    return (scenery = {
      rock: map.rock,
      terrain,
      tiles: new RockTiles(terrain),
      minimap: new Minimap(terrain),
    });
  }

  function figureOf(seat: number): DragonFigure {
    const figure = figures.get(seat) ?? new DragonFigure();
    figures.set(seat, figure);
    return figure;
  }

  return {
    follow({ view }, seat, frame) {
      const dragon = followedDragon(view, seat, chosen?.());
      const fall = view.events.findLast(({ kind }) => kind === 'fall');
      focus = dragon ?? focus ?? fall ?? view.nests[0] ?? { x: view.width / 2, y: view.height / 2 };
      return aimCamera(dragon ?? { x: focus.x, y: focus.y, vx: 0, vy: 0 }, frame);
    },

    react(event, scene) {
      const { kind, seat } = event;
      if (seat !== undefined && ['fire', 'smoke', 'eat', 'poison'].includes(kind))
        figureOf(seat).gape(scene.seconds);
      burst(
        event,
        scene,
        kind === 'fall' || seat === followedDragon(scene.view, scene.seat, chosen?.())?.seat,
      );
    },

    draw(context, scene) {
      const { view, camera, snapshot } = scene;
      if (!snapshot.stage) return;
      const { terrain, tiles } = sceneryOf(snapshot.stage);
      const hue = terrain.hueAt(camera);
      backdrop.draw(context, scene, hue);
      drawMotes(context, scene, hue);
      tiles.draw(context, scene);
      gloom.draw(context, scene, focus ?? camera, snapshot.stage.sight);

      for (const nest of view.nests) if (isOnStage(nest, scene)) drawNest(context, nest, scene, font);
      // Dragons have the lowest ids, so a hatchling that is biting one shows in front of it.
      for (const entity of view.entities) {
        if (!isOnStage(entity, scene)) continue;
        if (entity.kind === 'hatchling') drawHatchling(context, entity, scene);
        if (entity.kind === 'fireball') drawFireball(context, entity, scene);
        if (entity.kind === 'smoke') trailSmoke(entity, scene);
        if (entity.kind !== 'dragon') continue;
        glow(context, entity, 210, COLORS.ember, 0.26);
        figureOf(entity.seat).draw(context, entity, scene);
        drawTags(context, entity, scene, snapshot.stage, font);
      }
    },

    drawOver(context, scene) {
      const { view, frame, snapshot } = scene;
      const { stage } = snapshot;
      if (!stage || frame.width < THUMBNAIL_WIDTH) return;
      const width = Math.round(clamp(frame.width * MINIMAP.share, MINIMAP.least, MINIMAP.most));
      at(context, MINIMAP.margin, MINIMAP.margin, () =>
        sceneryOf(stage).minimap.draw(context, view, stage, width),
      );
      for (const nest of view.nests) if (isRipe(nest, view.tick)) drawPointer(context, nest, scene, font);
    },
  };
}
