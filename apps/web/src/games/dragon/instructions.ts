export const INSTRUCTIONS = `Find 12 eggs. Eat each when it is deep blue with a red spot. Sooner, it is poison. Later, it hatches and bites.

Arrows or WASD fly.
Space breathes fire.
R restarts. P pauses.
F fills the screen. Q quits.
I shows or hides this.`;
