export const ARENA_KEYS = {
  up: 'Up',
  down: 'Down',
  left: 'Left',
  right: 'Right',
  fire: 'Dash',
  special: 'Find me',
};
