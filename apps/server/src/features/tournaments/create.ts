import {
  FORMAT_TITLES,
  parseOrRefuse,
  randomId,
  refuse,
  TOURNAMENT_DEFAULTS,
  type Catalog,
  type newTournamentSchema,
  type Player,
  type Reply,
} from '@fairground/protocol';
import type { z } from 'zod';
import { newSeed } from '../../rooms/room-state.ts';
import type { TournamentHeader } from './state.ts';

/** Short enough to read off a projector. */
const PUBLIC_ID_LENGTH = 6;

/** A new tournament, with its defaults filled in, if its game can be played that way. */
export function createTournament(
  catalog: Catalog,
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

  const choices = Object.keys(offer[players]);
  if (
    Object.entries(request.options).some(
      ([name, value]) => !choices.includes(name) && value !== offer.fixed[name],
    )
  )
    return refuse(
      'invalid_options',
      `This game's tournaments for ${players} take ${choices.join(', ') || 'no options'}.`,
    );
  const chosen = { ...offer[players], ...request.options, ...offer.fixed };
  const options = parseOrRefuse(spec.options, chosen, 'invalid_options');
  if (!options.ok) return options;

  const defaults = TOURNAMENT_DEFAULTS[players];
  const header: TournamentHeader = {
    id: visibility === 'public' ? randomId(PUBLIC_ID_LENGTH) : randomId(),
    title: request.title || `${spec.title}: ${FORMAT_TITLES[format].toLowerCase()}`,
    game,
    format,
    players,
    visibility,
    organiser: { id: organiser.id, name: organiser.name, bot: organiser.bot },
    organiserRestriction: null,
    settings: {
      options: Object.fromEntries(Object.entries(options.value).filter(([name]) => name in chosen)),
      advance: request.advance,
      breakSeconds: request.breakSeconds ?? defaults.breakSeconds,
      showUpSeconds: request.showUpSeconds ?? defaults.showUpSeconds,
      playSeconds: format === 'score-attack' ? (request.playSeconds ?? defaults.playSeconds) : null,
    },
    layoutSeed: newSeed(),
    status: 'open',
    round: 0,
    betweenRounds: false,
    nextRoundAt: null,
    createdAt: now,
    endedAt: null,
  };
  return { ok: true, header };
}
