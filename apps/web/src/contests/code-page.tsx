import { contestSummarySchema, refuse, type Reply } from '@fairground/protocol';
import { Loading, Message, OneFieldForm, useReply } from '@fairground/view';
import type { ReactNode } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import { api } from '../api/identity.ts';
import { pathOfContest } from './wording.ts';

const CODE = /^[a-z0-9]{6,26}$/;

/** A code is the id of a contest, or else of a room. */
async function findPage(typed: string): Promise<Reply<{ path: string }>> {
  const code = typed.toLowerCase().replace(/[\s-]/g, '');
  if (!CODE.test(code)) return refuse('invalid_request', 'A code has six letters and digits.');
  const contest = await api().request('GET', `contests/${code}`, contestSummarySchema);
  if (contest.ok) return { ok: true, path: pathOfContest(contest.value) };
  return contest.error.code === 'not_found' ? { ok: true, path: `/rooms/${code}#join&pad` } : contest;
}

/** For those who cannot scan the big screen's QR code. */
export default function CodePage(): ReactNode {
  const { code } = useParams();
  const navigate = useNavigate();
  const found = useReply(code, () => findPage(code ?? ''));
  if (found?.ok) return <Navigate to={found.path} replace />;
  if (code && !found) return <Loading />;
  return (
    <Message title="Join in" text="Type the code that is on the big screen.">
      <OneFieldForm
        label="Code"
        action="Join"
        initial={code}
        autoFocus
        submit={async (typed) => {
          const page = await findPage(typed);
          if (page.ok) await navigate(page.path);
          return page;
        }}
      />
    </Message>
  );
}
