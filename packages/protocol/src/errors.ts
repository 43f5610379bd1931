import { CLIENT_ERRORS, type ErrorBody, type Refusal } from './reply.ts';

/** Every error code, with its HTTP status and its usual message. */
export const ERRORS = {
  invalid_request: [400, 'The request is not valid.'],
  invalid_options: [400, 'The game does not have those options.'],
  invalid_action: [400, 'The game does not have that action.'],
  invalid_file: [400, 'The file cannot be read.'],
  unknown_event: [400, 'There is no such event.'],
  ack_required: [400, 'Send this event with one payload and an acknowledgement callback.'],
  unsupported_protocol: [400, 'This server speaks protocol 1. Connect with auth: {protocol: 1}.'],
  token_required: [401, 'Playing needs a token. Get one from POST /api/v1/players.'],
  invalid_token: [401, 'This server does not know that token.'],
  invalid_transfer_code: [401, 'That code is wrong, used or out of date. Ask for a new one.'],
  invalid_login: [401, 'That username and password do not match.'],
  invalid_bot_key: [401, 'This arcade does not know that bot key. It may have been revoked.'],
  login_required: [401, 'This arcade is for its members. Sign in with a login.'],
  invalid_admin_token: [401, 'That is not the admin token of this arcade.'],
  join_code_required: [401, 'This arcade is private, and needs its join code.'],
  invalid_join_code: [401, 'That is not the join code of this arcade.'],
  invite_required: [403, 'The seats in this room are for people with its invite link.'],
  not_seated: [403, 'You do not have a seat in this match.'],
  not_creator: [403, 'Only the creator of the room can do that.'],
  removed: [403, 'The creator of the room removed you from it.'],
  spectating_off: [403, 'The players of this game have turned spectating off.'],
  not_organiser: [403, 'Only the organiser can do that.'],
  wrong_players: [403, 'People and bots have separate tournaments.'],
  people_only: [403, 'A person is waiting here for a quick match, and quick match gives nobody a bot.'],
  banned: [403, 'The admin of this arcade has banned you from playing.'],
  wrong_password: [403, 'That is not your current password.'],
  not_in_group: [403, 'This tournament is for the members of one group.'],
  watch_only: [403, "A projector's link can only watch."],
  game_disabled: [403, 'That game is switched off at this arcade.'],
  name_not_allowed: [403, 'The admin of this arcade does not allow that name. Choose another.'],
  scene_not_allowed: [403, 'The admin of this arcade does not allow that scene.'],
  not_found: [404, 'There is nothing at this address.'],
  room_not_found: [404, 'There is no such room. It may have closed.'],
  scene_not_found: [404, 'There is no such scene.'],
  match_not_found: [404, 'There is no such match. An old one may have been cleared away.'],
  player_not_found: [404, 'There is no such player.'],
  tournament_not_found: [404, 'There is no such tournament.'],
  group_not_found: [404, 'You have no such group.'],
  not_entered: [404, 'That player is not in the tournament.'],
  username_taken: [409, 'That username is taken. Choose another.'],
  no_login: [409, 'That player is a guest, and has no login.'],
  set_by_flag: [409, 'That setting is fixed by a flag of the server.'],
  cannot_attach: [409, 'That player cannot be attached to this member.'],
  group_full: [409, 'The group is full.'],
  too_many_groups: [409, 'There are too many groups. Delete one first.'],
  too_many_bots: [409, 'You have too many bots. Delete one on the bots page.'],
  entries_closed: [409, 'The tournament takes no more entries.'],
  tournament_full: [409, 'The tournament is full.'],
  room_full: [409, 'Every seat in this room is taken.'],
  seat_taken_over: [409, 'Your seat is now being played from another tab or device.'],
  not_playing: [409, 'The match is not being played right now.'],
  match_over: [409, 'The match is over.'],
  wrong_phase: [409, 'That cannot be done at this point in the match.'],
  not_enough_players: [409, 'The game needs more players.'],
  cannot_pause: [409, 'Only solo real-time games can be paused.'],
  already_thrown: [409, 'You have thrown in this round. Wait for your opponent.'],
  room_closed: [410, 'The room has closed.'],
  closed_by_admin: [410, 'The admin of this arcade closed the room.'],
  replay_pruned: [410, 'The replay of this match was cleared away to make space.'],
  too_large: [413, 'That is too large.'],
  unsupported_media_type: [415, 'Send the body as application/json, or a roster as text/csv.'],
  rate_limited: [429, 'Too much, too fast. Wait a moment and try again.'],
  too_many_rooms: [429, 'You are in too many rooms. Leave one first.'],
  too_many_tournaments: [429, 'There are too many tournaments going on.'],
  internal_error: [500, 'Something went wrong on the server.'],
  room_failed: [500, 'The room was closed by an error on the server.'],
  server_full: [503, 'The arcade is full just now. Wait a moment and try again.'],
  storage_unavailable: [503, 'The server cannot save right now. Try again in a moment.'],
  shutting_down: [503, 'The server is restarting. Try again in a moment.'],
  ...CLIENT_ERRORS,
} as const satisfies Record<string, readonly [status: number, message: string]>;

export type ErrorCode = keyof typeof ERRORS;

export function refuse(code: ErrorCode, message: string = ERRORS[code][1]): Refusal {
  return { ok: false, error: { code, message } };
}

const STATUSES = new Map<string, number>(Object.entries(ERRORS).map(([code, [status]]) => [code, status]));

export function statusOf(error: ErrorBody): number {
  return STATUSES.get(error.code) ?? 500;
}
