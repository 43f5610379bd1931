import { createContext, use, useState } from 'react';
import { createStore, type Store } from './store.ts';

/** Any object that lasts as long as the page of a room or a replay is open. */
export const ViewerContext = createContext<object | undefined>(undefined);

/**
 * A seek, a rewind and a return to live each mount a new room view. This makes a hook for what the viewer has chosen in
 * it, which outlasts those.
 */
export function keptStore<Value>(initial: Value): () => Store<Value> {
  const stores = new WeakMap<object, Store<Value>>();
  const storeOf = (viewer: object): Store<Value> => {
    const store = stores.get(viewer) ?? createStore(initial);
    stores.set(viewer, store);
    return store;
  };
  return function useKeptStore(): Store<Value> {
    const viewer = use(ViewerContext);
    const [store] = useState(() => storeOf(viewer ?? {}));
    return store;
  };
}
