import type { Reply } from '@fairground/protocol';
import { useState } from 'react';

interface Request {
  run: <Answer extends Reply>(send: () => Promise<Answer>) => Promise<Answer>;
  busy: boolean;
  /** Why the last request was refused. */
  error: string | undefined;
}

/** The state of a button that asks the server for something. */
export function useRequest(): Request {
  const [state, setState] = useState<Omit<Request, 'run'>>({ busy: false, error: undefined });
  return {
    ...state,
    async run(send) {
      setState({ busy: true, error: undefined });
      const answer = await send();
      const reply: Reply = answer;
      setState({ busy: false, error: reply.ok ? undefined : reply.error.message });
      return answer;
    },
  };
}
