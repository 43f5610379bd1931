import type { Call } from '@fairground/protocol';
import { useStore } from '@fairground/view';
import { useEffect, useState } from 'react';
import { connect, disconnections } from '../api/connection.ts';

/** The rooms that are waiting for this tab's player. It connects again after a page has disconnected. */
export function useCalls(): Call[] {
  const [calls, setCalls] = useState<Call[]>([]);
  const generation = useStore(disconnections);
  useEffect(() => connect().watchCalls(setCalls), [generation]);
  return calls;
}
