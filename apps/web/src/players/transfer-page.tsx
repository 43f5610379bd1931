import { Message, OneFieldForm, toast } from '@fairground/view';
import type { ReactNode } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { identity, usePlayer } from '../api/identity.ts';
import { claimTransfer } from '../api/sign-in.ts';

/** It asks before it claims: a link preview must not use the code up, nor a link swap players unasked. */
export default function TransferPage(): ReactNode {
  const code = useLocation().hash.slice(1);
  const nightId = useSearchParams()[0].get('night');
  const navigate = useNavigate();
  const player = usePlayer();
  return (
    <Message
      title="Bring your player"
      text="On your other device, choose your name, then Play on another device."
    >
      <OneFieldForm
        key={code}
        label="Transfer code"
        hint={
          player && (
            <>
              This browser will stop being <bdi>{player.name}</bdi>.
            </>
          )
        }
        action="Use this code"
        initial={code}
        submit={claimTransfer}
        onDone={() => {
          toast(
            <>
              Welcome back, <bdi>{identity.get()?.player.name}</bdi>.
            </>,
          );
          void navigate(nightId ? `/nights/${encodeURIComponent(nightId)}` : '/', { replace: true });
        }}
      />
    </Message>
  );
}
