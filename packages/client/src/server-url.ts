/**
 * The arcade's address, ending in a slash, from what a person types: ` Host:8080 `, `https://host/arcade`.
 * Undefined if that is no http address.
 */
export function parseServerUrl(text: string): URL | undefined {
  const trimmed = text.trim();
  try {
    const url = new URL(trimmed.includes('://') ? trimmed : `http://${trimmed}`);
    if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined;
    return new URL(url.pathname.replace(/\/*$/, '/'), url.origin);
  } catch {
    return undefined;
  }
}

/** For addresses that a program supplies, where a bad one is a bug. */
export function requireServerUrl(address: string | URL): URL {
  const url = parseServerUrl(String(address));
  if (!url) throw new TypeError(`Not an http address: ${String(address)}`);
  return url;
}
