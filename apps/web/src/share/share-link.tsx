import { parseServerUrl } from '@fairground/client';
import { refuse, type Reply } from '@fairground/protocol';
import { Button, Field, Loading, OneFieldForm, rememberedStore, useStore } from '@fairground/view';
import { useRef, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { ARCADE_URL } from '../api/address.ts';
import { withJoinCode } from '../api/join-code.ts';
import { useServerInfo } from '../api/server-info.ts';
import { copyFrom, NOT_COPIED } from '../ui/copy.ts';
import { QrCode } from './qr-code.tsx';
import styles from './share-link.module.css';

const THIS_COMPUTER = /^(.*\.)?localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/;

/** The host's answer to where friends can reach the arcade. */
const givenAddress = rememberedStore('share-address', z.url().nullable(), null);

function giveAddress(text: string): Reply {
  const url = parseServerUrl(text);
  if (!url) return refuse('invalid_request', 'Enter an address, such as 192.168.1.20 or arcade.local:8080.');
  // A bare name means this same server, under that name.
  if (!text.includes('://') && !/:\d+(\/|\s*$)/.test(text)) url.port = ARCADE_URL.port;
  if (!text.includes('://') && url.pathname === '/') url.pathname = ARCADE_URL.pathname;
  givenAddress.set(url.href);
  return { ok: true };
}

function AddressQuestion(): ReactNode {
  return (
    <div className="stack">
      <p>
        You have the arcade open at <b translate="no">{ARCADE_URL.hostname}</b>, which works only on this
        computer.
      </p>
      <OneFieldForm
        label="Address that friends can reach"
        hint={
          <>
            This computer’s name or IP address. The server must run with <code>--host 0.0.0.0</code>.
          </>
        }
        action="Save"
        submit={(text) => Promise.resolve(giveAddress(text))}
      />
      <Button onClick={() => givenAddress.set(ARCADE_URL.href)}>Just this computer</Button>
    </div>
  );
}

function CopyField({ label, link }: { label: string; link: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean>();
  return (
    <Field ref={input} label={label} value={link} readOnly error={copied === false ? NOT_COPIED : undefined}>
      <Button
        aria-live="polite"
        onClick={() => input.current && void copyFrom(input.current).then(setCopied)}
      >
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </Field>
  );
}

/** Where other devices reach the arcade. Null if only the host can say, and undefined until the server has answered. */
function useKnownAddress(): string | null | undefined {
  const info = useServerInfo();
  if (info === undefined) return undefined;
  return info?.publicUrl ?? (THIS_COMPUTER.test(ARCADE_URL.hostname) ? null : ARCADE_URL.href);
}

/** The known address, or else the host's answer, unless that works only on this computer. */
export function useReachableAddress(): string | null | undefined {
  const known = useKnownAddress();
  const given = useStore(givenAddress);
  if (known !== null) return known;
  return given && THIS_COMPUTER.test(new URL(given).hostname) ? null : given;
}

/** Gives its child the address at which other devices reach the arcade, and asks for that first if need be. */
export function WithAddress({ children }: { children: (base: string) => ReactNode }): ReactNode {
  const known = useKnownAddress();
  const given = useStore(givenAddress);
  if (known === undefined) return <Loading />;
  const base = known ?? given;
  if (base === null) return <AddressQuestion />;
  return (
    <div className="stack">
      {children(base)}
      {known === null && (
        <Button variant="quiet" onClick={() => givenAddress.set(null)}>
          Change the address
        </Button>
      )}
    </div>
  );
}

interface ShareLinkProps {
  label: string;
  /** With no leading slash. */
  path: string;
  hasJoinCode?: boolean;
}

/** A link and its QR code, at an address that other devices can reach. */
export function ShareLink({ label, path, hasJoinCode = true }: ShareLinkProps): ReactNode {
  return (
    <WithAddress>
      {(base) => {
        const url = new URL(path, base);
        const link = hasJoinCode ? withJoinCode(url) : url.href;
        return (
          <>
            <QrCode className={styles.qr} text={link} />
            <CopyField key={link} label={label} link={link} />
          </>
        );
      }}
    </WithAddress>
  );
}
