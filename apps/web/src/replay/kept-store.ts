import { createContext, use, useState } from 'react';
import { createStore, type Store } from '../arcade/store.ts';

/** Any object that lasts as long as one visit to a room or a replay. */
export const SittingContext = createContext<object | undefined>(undefined);

/**
 * A seek, a rewind and a return to live each mount a new room view. This makes a hook for what the viewer has chosen in
 * it, which outlasts those.
 */
export function keptStore<Value>(initial: Value): () => Store<Value> {
  const stores = new WeakMap<object, Store<Value>>();
  const storeOf = (sitting: object): Store<Value> => {
    const store = stores.get(sitting) ?? createStore(initial);
    stores.set(sitting, store);
    return store;
  };
  return function useKeptStore(): Store<Value> {
    const sitting = use(SittingContext);
    const [store] = useState(() => storeOf(sitting ?? {}));
    return store;
  };
}
