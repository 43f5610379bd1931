import type { Reply } from '@fairground/protocol';
import { useState } from 'react';

interface Request {
  run: <Answer extends Reply>(send: () => Promise<Answer>) => Promise<Answer>;
  /** Forgets the error, as when what it was about has been changed. */
  clear: () => void;
  busy: boolean;
  /** Why the last request was refused. */
  error: string | undefined;
}

/** The state of a button that asks the server for something. */
export function useRequest(): Request {
  const [state, setState] = useState<Pick<Request, 'busy' | 'error'>>({ busy: false, error: undefined });
  return {
    ...state,
    clear: () => setState(({ busy }) => ({ busy, error: undefined })),
    async run(send) {
      setState({ busy: true, error: undefined });
      const answer = await send();
      const reply: Reply = answer;
      setState({ busy: false, error: reply.ok ? undefined : reply.error.message });
      return answer;
    },
  };
}
