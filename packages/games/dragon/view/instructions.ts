const AIM =
  'Find 12 eggs. Eat each when it is deep blue with a red spot. Sooner, it is poison. Later, it hatches and bites.';

export const KEYBOARD_INSTRUCTIONS = `${AIM}

Arrows or WASD fly.
Space breathes fire.
R restarts. P pauses.
F fills the screen. Q quits.
I shows or hides this.`;

export const TOUCH_INSTRUCTIONS = `${AIM}

The stick flies. Tap Fire to breathe fire.
The i button shows or hides this.`;
