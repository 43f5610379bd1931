import {
  tournamentPageSchema,
  tournamentSchema,
  type NewTournament,
  type Tournament,
  type TournamentCommand,
  type TournamentPage,
  type TournamentSheet,
  type TournamentsQuery,
} from '@fairground/protocol';
import { withQuery, type Answer, type Api } from './api.ts';

function pathOf(id: string, ...rest: string[]): string {
  return ['tournaments', ...[id, ...rest].map(encodeURIComponent)].join('/');
}

/** Where a CSV file is, relative to the arcade's address. It needs no token, so a plain link downloads it. */
export function sheetPath(id: string, sheet: TournamentSheet): string {
  return `api/v1/${pathOf(id, `${sheet}.csv`)}`;
}

/** The tournament routes. Each change needs an `Api` with a token, and answers with the tournament as it then is. */
export class Tournaments {
  constructor(private readonly api: Api) {}

  /** The caller is its organiser, and plays only after `enter`. */
  create(tournament: NewTournament): Answer<Tournament> {
    return this.api.request('POST', 'tournaments', tournamentSchema, tournament);
  }

  list(query: Partial<TournamentsQuery> = {}): Answer<TournamentPage> {
    return this.api.request('GET', withQuery('tournaments', query), tournamentPageSchema);
  }

  get(id: string): Answer<Tournament> {
    return this.api.request('GET', pathOf(id), tournamentSchema);
  }

  /** Safe to repeat. After the start it is for entrants only, and says that one who was `absent` is back. */
  enter(id: string): Answer<Tournament> {
    return this.api.request('POST', pathOf(id, 'entrants'), tournamentSchema);
  }

  /** After the start this is final, and forfeits every match that is left. */
  withdraw(id: string): Answer<Tournament> {
    return this.remove(id, 'me');
  }

  /** For the organiser. The player cannot enter again. */
  remove(id: string, playerId: string): Answer<Tournament> {
    return this.api.request('DELETE', pathOf(id, 'entrants', playerId), tournamentSchema);
  }

  /** For the organiser. */
  command(id: string, command: TournamentCommand): Answer<Tournament> {
    return this.api.request('POST', pathOf(id, command), tournamentSchema);
  }
}
