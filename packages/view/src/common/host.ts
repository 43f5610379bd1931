import type { Api, Connection, Replay, Status } from '@fairground/client';
import type { Envelope, Player, Reply } from '@fairground/protocol';
import { createContext, use, type ComponentProps, type ComponentType } from 'react';
import type { Store } from './store.ts';

export interface LinkProps extends Omit<ComponentProps<'a'>, 'href'> {
  /** A path from the arcade's root. */
  to: string;
  /** Kept with the entry in the tab's history. */
  state?: unknown;
  /** Leaves the link to the browser, as a download must. */
  reloadDocument?: boolean;
}

export interface ShareDialogProps {
  title: string;
  /** What the link lets people do. */
  text: string;
  label: string;
  /** With no leading slash. */
  path: string;
  onClose: () => void;
}

/** A player whom the tab has not yet become, so that a refusal on the way leaves the tab as it was. */
interface NamedPlayer {
  player: Player;
  /** Opens a room as that player, without going to it. */
  createRoom: (
    game: string,
    settings: Pick<Envelope, 'visibility' | 'spectating'>,
  ) => Promise<Reply<{ roomId: string }>>;
  become: () => void;
}

/** What the app does for a game's view. */
export interface Host {
  /** This tab's player. Undefined until a name has been given. */
  player: Player | undefined;
  /** Makes this tab the player that `playerNamed` gives. */
  signUp: (name: string) => Promise<Reply>;
  /** This tab's player or an earlier guest of this browser, if one has that name, or else a new guest. */
  playerNamed: (name: string) => Promise<Reply<NamedPlayer>>;
  /** Creates a room, or with `quickMatch` joins one that is waiting, and goes to its page. */
  openRoom: (
    game: string,
    options?: object,
    settings?: { inviteOnly?: boolean; quickMatch?: boolean },
  ) => Promise<Reply>;
  navigate: (path: string, settings?: { replace: boolean }) => Promise<void>;
  /** The HTTP routes, called as this tab's player. */
  api: () => Api;
  openReplay: (matchId: string) => Promise<Reply<{ replay: Replay }>>;
  /** Shows a link and its QR code, at an address that other devices can reach. */
  ShareDialog: ComponentType<ShareDialogProps>;
}

/** Adds what only this package's own components use. */
export interface AppHost extends Host {
  Link: ComponentType<LinkProps>;
  /** Creates a game night of one round, and goes to its page. */
  openNight: (game: string, options?: object) => Promise<Reply>;
  /** Resolves the next time that the server answers. */
  serverIsBack: () => Promise<void>;
  connect: () => Pick<Connection, 'latency'>;
  connectionStatus: Store<Status>;
}

export const HostContext = createContext<AppHost | undefined>(undefined);

export function useAppHost(): AppHost {
  const host = use(HostContext);
  if (!host) throw new Error('A view must be rendered inside a HostContext.');
  return host;
}

export function useHost(): Host {
  return useAppHost();
}
