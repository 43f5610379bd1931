import { ButtonLink, GameFrame, Loading, Message } from '@fairground/view';
import type { ReactNode } from 'react';
import { useLocation, useParams } from 'react-router';
import { z } from 'zod';
import { findView, installedGames } from '../api/catalog.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { Deferred } from '../ui/deferred.tsx';
import { HallLink, NotFound } from '../ui/not-found.tsx';

/** The history state that a summary's Play again leaves. */
const againSchema = z.object({ again: z.record(z.string(), z.json()) });

export default function PlayPage(): ReactNode {
  const gameView = findView(useParams().game);
  const lastOptions = againSchema.safeParse(useLocation().state).data?.again;
  const enabled = useEnabledViews();
  if (!gameView) return installedGames.get() ? <NotFound /> : <Loading />;
  if (!enabled.includes(gameView))
    return (
      <Message sign="Closed" title={gameView.title} text="The host has switched this game off.">
        <HallLink />
      </Message>
    );
  return (
    <GameFrame
      gameView={gameView}
      subtitle={gameView.tagline}
      tools={
        <ButtonLink to={`/leaderboards?game=${gameView.id}`} icon="trophy" iconOnly="phone">
          High scores
        </ButtonLink>
      }
    >
      <Deferred>
        <gameView.PlayPage gameView={gameView} lastOptions={lastOptions} />
      </Deferred>
    </GameFrame>
  );
}
