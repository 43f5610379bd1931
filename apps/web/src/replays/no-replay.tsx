import { BusyPage, Button, isBusy, Message, RecordLink } from '@fairground/view';
import type { ReactNode } from 'react';
import { HallLink } from '../ui/not-found.tsx';

const MISSING = {
  sign: 'No tape',
  title: 'No such replay',
  text: 'The link may be cut short, or the match was so old that it has been cleared away.',
};

const PAGES: Partial<Record<string, typeof MISSING>> = {
  match_not_found: MISSING,
  not_found: MISSING,
  invalid_request: MISSING,
  replay_pruned: {
    sign: 'Taped over',
    title: 'This replay was cleared away',
    text: 'The arcade needed the space. The match’s record is still here, with its result and every input.',
  },
  spectating_off: {
    sign: 'Private',
    title: 'This replay is for its players',
    text: 'The match was played with spectating off. If you played in it, open this link as that player.',
  },
  before_deadline: {
    sign: 'Private',
    title: 'This replay waits for the deadline',
    text: 'It is from a challenge. Until that is over, only the bot’s author and the organiser can watch it.',
  },
  empty: {
    sign: 'Blank',
    title: 'Nothing was played',
    text: 'This match ended before it began, so there is nothing to watch.',
  },
  early: {
    sign: 'Soon',
    title: 'This match has not begun',
    text: 'Its replay will start here as soon as it does.',
  },
};

interface NoReplayProps {
  matchId: string;
  /** An error's code, `empty` or `early`. */
  reason: string;
  /** For a reason that has no page of its own. */
  message?: string;
}

export function NoReplay({ matchId, reason, message }: NoReplayProps): ReactNode {
  if (isBusy({ code: reason })) return <BusyPage />;
  const page = PAGES[reason];
  return (
    <Message {...(page ?? { sign: 'Jammed', title: 'The replay would not load', text: message })}>
      <div className="row centered">
        <HallLink />
        {reason === 'replay_pruned' && <RecordLink matchId={matchId} />}
        {!page && <Button onClick={() => location.reload()}>Try again</Button>}
      </div>
    </Message>
  );
}
