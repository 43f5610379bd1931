import { cleanText, refuse, type Reply } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import * as oidc from 'openid-client';
import type { Settings } from '../../settings.ts';

const TIMEOUT_SECONDS = 10;

/** What ties the provider's answer to the browser that asked for it. */
export interface Checks {
  redirectUri: string;
  state: string;
  nonce: string;
  codeVerifier: string;
}

/** The OpenID Connect provider, asked by the authorization code flow with PKCE. */
export class OidcProvider {
  private discovery: Promise<oidc.Configuration> | undefined;

  constructor(
    private readonly settings: NonNullable<Settings['oidc']>,
    private readonly log: FastifyBaseLogger,
  ) {}

  /** With `askAgain`, the provider asks for a password even if somebody is signed in there. */
  async signInUrl(checks: Checks, askAgain: boolean): Promise<Reply<{ url: string }>> {
    try {
      const url = oidc.buildAuthorizationUrl(await this.configuration(), {
        // A real name is never the public name, so the arcade asks for nothing but an id.
        scope: 'openid',
        redirect_uri: checks.redirectUri,
        state: checks.state,
        nonce: checks.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(checks.codeVerifier),
        code_challenge_method: 'S256',
        ...(askAgain && { prompt: 'login' }),
      });
      return { ok: true, url: url.href };
    } catch (error) {
      this.report(error);
      return refuse('oidc_unavailable');
    }
  }

  /** Trades the code in `query` for the person's subject: the issuer, a space, and its id for them. */
  async subjectOf(checks: Checks, query: string): Promise<Reply<{ subject: string }>> {
    const answer = Object.assign(new URL(checks.redirectUri), { search: query });
    try {
      const tokens = await oidc.authorizationCodeGrant(await this.configuration(), answer, {
        expectedState: checks.state,
        expectedNonce: checks.nonce,
        pkceCodeVerifier: checks.codeVerifier,
      });
      const claims = tokens.claims();
      return claims ? { ok: true, subject: `${claims.iss} ${claims.sub}` } : refuse('oidc_failed');
    } catch (error) {
      if (error instanceof oidc.AuthorizationResponseError && error.error === 'access_denied')
        return refuse('oidc_failed', 'Single sign-on was cancelled, or this account may not use the arcade.');
      this.report(error);
      return refuse('oidc_failed');
    }
  }

  /** It is fetched at the first sign-in, so the arcade starts even while the provider is down. */
  private configuration(): Promise<oidc.Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    return (this.discovery ??= oidc
      .discovery(issuer, clientId, clientSecret, undefined, {
        timeout: TIMEOUT_SECONDS,
        // The settings allow http on loopback only.
        execute: issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
      })
      .catch((error: unknown) => {
        this.discovery = undefined;
        throw error;
      }));
  }

  /** The error itself can hold a code or a token, so only its messages are logged. */
  private report(error: unknown): void {
    const messages = [error, error instanceof Error && error.cause].flatMap((item) =>
      item instanceof Error ? item.message : [],
    );
    if (error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError)
      messages.push(error.error);
    this.log.warn({ reason: cleanText(messages.join(': ')).slice(0, 300) }, 'Single sign-on failed');
  }
}
