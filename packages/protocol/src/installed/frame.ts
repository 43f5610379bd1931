/** The page in which an installed game's view runs. */
export const FRAME_PAGE = 'frame.html';

/** That page has no origin, so it has no storage and no cookies, and it can load and send nothing. */
export const FRAME_POLICY = [
  'sandbox allow-scripts',
  "default-src 'none'",
  "connect-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  'font-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ');

/** The global in that page which holds React and `fairground/view`. A view's script sets its `View`. */
export const FRAME_GLOBAL = 'fairground';
