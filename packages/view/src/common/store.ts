import { useSyncExternalStore } from 'react';
import type { z } from 'zod';

/** A value that lives outside React, and that components can follow with `useStore`. */
export interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of [...listeners]) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

/**
 * A store that outlives the page: in this browser, or in this tab alone. Where storage is blocked, full or
 * holds something else, it is a plain store that starts from `fallback`.
 */
export function rememberedStore<Value>(
  name: string,
  schema: z.ZodType<Value>,
  fallback: Value,
  scope: 'browser' | 'tab' = 'browser',
): Store<Value> {
  // Two arcades can share an origin under different paths.
  const key = (): string => `fairground:${new URL('.', document.baseURI).pathname}:${name}`;
  const storage = (): Storage => (scope === 'tab' ? sessionStorage : localStorage);
  const read = (): Value => {
    try {
      return schema.parse(JSON.parse(storage().getItem(key()) ?? ''));
    } catch {
      return fallback;
    }
  };
  let store: Store<Value> | undefined;
  // Opened on first use, so that a module that declares a store also loads without a browser.
  const open = (): Store<Value> => {
    if (store) return store;
    addEventListener('storage', (event) => {
      if (event.key === key()) open().set(read());
    });
    return (store = createStore(read()));
  };
  return {
    get: () => open().get(),
    subscribe: (listener) => open().subscribe(listener),
    set(value) {
      try {
        storage().setItem(key(), JSON.stringify(value));
      } catch {
        // The value still holds until the page is closed.
      }
      open().set(value);
    },
  };
}
