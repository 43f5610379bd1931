import { ButtonLink } from '@fairground/view';
import type { ReactNode } from 'react';
import { useEnabledViews } from '../api/server-info.ts';

/** Nothing for a game that is removed or switched off. */
export function PlayLink({ game, children }: { game: string; children: string }): ReactNode {
  const isOn = useEnabledViews().some(({ id }) => id === game);
  return isOn && <ButtonLink to={`/play/${game}`}>{children}</ButtonLink>;
}
