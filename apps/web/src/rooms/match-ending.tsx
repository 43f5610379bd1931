import type { EndReason } from '@fairground/protocol';
import {
  Banner,
  MatchLinks,
  RematchButton,
  useRoomState,
  WinnerText,
  type RoomViewProps,
} from '@fairground/view';
import type { ReactNode } from 'react';
import { RatingChanges } from './rating-changes.tsx';

const REASONS: Partial<Record<EndReason, string>> = {
  limit: 'It reached the longest that a match can be.',
  cancelled: 'An organiser or the admin called it off.',
  time: 'Time is up.',
  idle: 'Nobody played for a long time.',
  error: 'An error on the server ended it.',
};

export function MatchEnding({ source, controls }: RoomViewProps): ReactNode {
  const state = useRoomState(source);
  return (
    <Banner
      text={
        <>
          <WinnerText state={state} seat={controls?.seat} /> {state.result && REASONS[state.result.reason]}
          <RatingChanges state={state} />
        </>
      }
    >
      <RematchButton source={source} controls={controls} />
      <MatchLinks state={state} />
    </Banner>
  );
}
