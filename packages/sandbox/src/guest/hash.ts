// Stands in for the protocol's hash.ts in a package's rules, where the server does the hashing.
declare function hostHash(seed: string, message: string): ArrayBuffer;

export function keyedHash(seed: string, message: string): Uint8Array {
  return new Uint8Array(hostHash(seed, message));
}
