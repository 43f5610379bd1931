import { rememberedStore } from '@fairground/view';
import { z } from 'zod';

/** The last page before signing in, to go back to. It outlasts the visit to an identity provider. */
export const returnPath = rememberedStore('return-path', z.string().regex(/^\/(?![/\\])/), '/', 'tab');

export function isSignInPage(pathname: string): boolean {
  return /^\/(sign-in|transfer)(\/|$)/.test(pathname);
}
