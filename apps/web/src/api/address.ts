/** Where this arcade is, with its base path. It ends in a slash. */
export const ARCADE_URL = new URL('.', document.baseURI);
