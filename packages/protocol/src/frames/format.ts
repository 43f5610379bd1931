/** The layout of a frame is in docs/programs/formats.md. Stored frames name this version, so a new layout needs a new one. */
export const CODEC_VERSION = 1;

export const FRAME_KINDS = { keyframe: 0, rows: 1, rowsAndFields: 2 } as const;

/** The first number of a frame is `CODEC_VERSION * KINDS_PER_VERSION + kind`. */
export const KINDS_PER_VERSION = 8;

/** Marks the fields that belong in the view, in a list that also holds the snapshot's own. */
export const VIEW_PREFIX = '.';
