import type { LiveCatalog } from '../catalog/live-catalog.ts';
import {
  fixedOptions,
  FORMAT_TITLES,
  parseOrRefuse,
  refuse,
  TOURNAMENT_DEFAULTS,
  type newTournamentSchema,
  type Player,
  type Reply,
} from '@fairground/protocol';
import type { z } from 'zod';
import { newHeader } from '../contests/state.ts';
import type { TournamentHeader } from './state.ts';

/** A new tournament, with its defaults filled in, if its game can be played that way. */
export function createTournament(
  catalog: LiveCatalog,
  request: z.output<typeof newTournamentSchema>,
  organiser: Player,
  now: number,
): Reply<{ header: TournamentHeader }> {
  const { game, format, players, visibility } = request;
  const spec = catalog.find(game);
  const offer = spec?.tournaments;
  if (!spec || !offer) return refuse('invalid_request', `game: ${game} has no tournaments`);
  if (!offer.formats.includes(format))
    return refuse('invalid_request', `format: ${spec.title} has only: ${offer.formats.join(', ')}`);

  const fixed = fixedOptions(offer, format);
  const choices = Object.keys(offer[players]);
  if (
    Object.entries(request.options).some(([name, value]) => !choices.includes(name) && value !== fixed[name])
  )
    return refuse(
      'invalid_options',
      `This game's tournaments for ${players} take ${choices.join(', ') || 'no options'}.`,
    );
  const chosen = { ...offer[players], ...request.options, ...fixed };
  const options = parseOrRefuse(spec.options, chosen, 'invalid_options');
  if (!options.ok) return options;
  const rules = catalog.choose({ game, options: options.value });
  if (rules.ok && rules.game.party)
    return refuse('invalid_options', 'A party mode is played in a game night, not in a tournament.');

  const title = request.title || `${spec.title}: ${FORMAT_TITLES[format].toLowerCase()}`;
  const defaults = TOURNAMENT_DEFAULTS[players];
  const header: TournamentHeader = {
    ...newHeader({ title, game, players, visibility }, organiser, now),
    format,
    settings: {
      options: Object.fromEntries(Object.entries(options.value).filter(([name]) => name in chosen)),
      advance: request.advance,
      breakSeconds: request.breakSeconds ?? defaults.breakSeconds,
      showUpSeconds: request.showUpSeconds ?? defaults.showUpSeconds,
      playSeconds: spec.tables ? (request.playSeconds ?? defaults.playSeconds) : null,
    },
  };
  return { ok: true, header };
}
