/**
 * The oldest browsers that the web app runs in, by their names in MDN's data. The build and the linter read this.
 * The README names them, and so does public/browser-check.js, which tells older ones.
 */
export const OLDEST_BROWSERS = { chrome: '111', firefox: '115', safari: '16.4', safari_ios: '16.4' };
