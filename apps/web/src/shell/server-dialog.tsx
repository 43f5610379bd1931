import type { Reply } from '@fairground/protocol';
import { Button, Dialog, ErrorText, Field, Form, useRequest } from '@fairground/view';
import { useRef, useState, type ReactNode } from 'react';
import { ARCADE_URL } from '../api/address.ts';
import { useServerInfo } from '../api/server-info.ts';
import { addressOf, checkArcade } from './server-check.ts';

export function ServerDialog({ onClose }: { onClose: () => void }): ReactNode {
  const linePort = useServerInfo()?.linePort;
  const [host, setHost] = useState(ARCADE_URL.hostname);
  const [port, setPort] = useState(ARCADE_URL.port);
  const { run, busy, error } = useRequest();
  const form = useRef<HTMLFormElement>(null);
  const go = async (): Promise<Reply> => {
    const address = addressOf(host, port);
    if (!address.ok) return address;
    const reply = await checkArcade(address.url, linePort);
    // The dialog may have been dismissed during the check.
    if (reply.ok && form.current) location.assign(address.url);
    return reply;
  };
  return (
    <Dialog title="Server" onClose={onClose}>
      <p className="soft">
        You are at <bdi>{ARCADE_URL.href}</bdi>. To visit another arcade, enter its host and port.
      </p>
      <Form ref={form} className="stack" onSubmit={() => void run(go)}>
        <Field label="Host" autoCapitalize="none" value={host} onChange={setHost} />
        <Field label="Port" inputMode="numeric" value={port} onChange={setPort} />
        <ErrorText>{error}</ErrorText>
        <Button type="submit" variant="primary" disabled={busy}>
          {busy ? 'Checking…' : 'Connect'}
        </Button>
      </Form>
    </Dialog>
  );
}
