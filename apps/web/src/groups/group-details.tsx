import { cardsSchema, counted, groupSchema, type Group, type Reply } from '@fairground/protocol';
import {
  Button,
  ButtonLink,
  ConfirmButton,
  createStore,
  Dialog,
  ErrorBanner,
  ErrorText,
  isTemporary,
  Loading,
  OneFieldForm,
  useRequest,
  useStore,
} from '@fairground/view';
import { use, useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { refreshServerValues, useServerValue } from '../api/use-server-value.ts';
import { download } from '../ui/download.ts';
import { Cards, type PrintedCard } from './cards.tsx';
import { CARDS_TIMEOUT_MS, change, GroupViewerContext } from './context.ts';
import { GroupOrganisers } from './group-organisers.tsx';
import styles from './groups.module.css';
import { MemberDialog } from './member-dialog.tsx';
import { MemberTable } from './member-table.tsx';
import { RosterForm } from './roster-form.tsx';

/** By group. Their passwords are given only once, so they wait here for somebody who has pressed Back. */
const openCards = createStore<ReadonlyMap<string, PrintedCard[]>>(new Map());

function Heading({ group: { id, name } }: { group: Group }): ReactNode {
  const viewer = use(GroupViewerContext);
  const navigate = useNavigate();
  const [isRenaming, setRenaming] = useState(false);
  async function remove(): Promise<Reply> {
    const reply = await change(viewer, 'DELETE', `groups/${id}`);
    if (reply.ok) await navigate(viewer.pathOf(), { replace: true });
    return reply;
  }
  return (
    <div className={`row ${styles.heading}`}>
      <h2>
        <bdi>{name}</bdi>
      </h2>
      <Button variant="quiet" onClick={() => setRenaming(true)}>
        Rename
      </Button>
      <ConfirmButton
        question="Delete this group?"
        warning="Its real names are deleted for good. Its members keep their logins and results."
        answer="Delete the group"
        send={remove}
      >
        Delete
      </ConfirmButton>
      {isRenaming && (
        <Dialog title="Rename the group" onClose={() => setRenaming(false)}>
          <OneFieldForm
            label="New name"
            action="Rename"
            initial={name}
            submit={(typed) => change(viewer, 'PATCH', `groups/${id}`, { name: typed })}
            onDone={() => setRenaming(false)}
          />
        </Dialog>
      )}
    </div>
  );
}

function Actions({ group, makeCards }: { group: Group; makeCards: () => Promise<Reply> }): ReactNode {
  const { api, isAdmin } = use(GroupViewerContext);
  const { run, busy, error } = useRequest();
  const unused = group.members.filter(({ signedInAt }) => signedInAt === null).length;
  return (
    <>
      <div className="row">
        <Button
          icon="download"
          disabled={busy}
          onClick={() => void run(() => download(api(), `groups/${group.id}/results.csv`))}
        >
          CSV of results
        </Button>
        {!isAdmin && (
          <>
            <ButtonLink icon="trophy" to={`/leaderboards?group=${group.id}`}>
              High scores
            </ButtonLink>
            <ButtonLink icon="bracket" to={`/contests?group=${group.id}`}>
              Contests
            </ButtonLink>
          </>
        )}
        {unused > 0 && (
          <ConfirmButton
            variant="plain"
            icon="qr"
            question="Make new cards?"
            warning={`This makes a new password for the ${counted(unused, 'member')} whose card is unused. Their earlier cards stop working.`}
            answer="Make the cards"
            send={makeCards}
          >
            Replace unused cards
          </ConfirmButton>
        )}
      </div>
      <ErrorText>{error}</ErrorText>
    </>
  );
}

export function GroupDetails({ id }: { id: string }): ReactNode {
  const { api, isAdmin, pathOf } = use(GroupViewerContext);
  const path = `groups/${encodeURIComponent(id)}`;
  const { value, error } = useServerValue(() => api().request('GET', path, groupSchema), id, true);
  const cards = useStore(openCards).get(id) ?? [];
  const setCards = (made: PrintedCard[]): void => openCards.set(new Map(openCards.get()).set(id, made));
  const [memberId, setMemberId] = useState<string>();
  const group = error && !isTemporary(error) ? undefined : value;
  const member = group?.members.find(({ playerId }) => playerId === memberId);

  async function makeCards(playerIds?: string[]): Promise<Reply> {
    const reply = await api().request('POST', `${path}/cards`, cardsSchema, { playerIds }, CARDS_TIMEOUT_MS);
    if (reply.ok) setCards(reply.value.members);
    void refreshServerValues();
    return reply;
  }

  return (
    <>
      <Link to={pathOf()}>All groups</Link>
      {error && <ErrorBanner error={error} />}
      {!group && !error && <Loading />}
      {group && (
        <>
          <Heading group={group} />
          {group.members.length > 0 && (
            <>
              <Actions group={group} makeCards={() => makeCards()} />
              <MemberTable members={group.members} onChoose={setMemberId} />
            </>
          )}
          <RosterForm groupId={group.id} onAdded={setCards} />
          {isAdmin && <GroupOrganisers group={group} />}
          {member && (
            <MemberDialog
              group={group}
              member={member}
              makeCard={() => makeCards([member.playerId])}
              onClose={() => setMemberId(undefined)}
            />
          )}
        </>
      )}
      {group && cards.length > 0 && <Cards cards={cards} onClose={() => setCards([])} />}
    </>
  );
}
