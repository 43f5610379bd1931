import { withQuery } from '@fairground/client';
import {
  counted,
  groupListSchema,
  guestsSchema,
  type Group,
  type GroupMember,
  type Reply,
} from '@fairground/protocol';
import {
  Answers,
  Button,
  ButtonLink,
  Choice,
  Dialog,
  ErrorText,
  Field,
  Loading,
  OneFieldForm,
  Switch,
  tagOf,
  toast,
} from '@fairground/view';
import { use, useState, type ComponentType, type ReactNode } from 'react';
import { useServerValue } from '../api/use-server-value.ts';
import { when } from '../ui/format.ts';
import { change, GroupViewerContext } from './context.ts';
import styles from './groups.module.css';

const GUESTS_SHOWN = 6;

interface MemberDialogProps {
  group: Group;
  member: GroupMember;
  makeCard: () => Promise<Reply>;
  onClose: () => void;
}

interface StepProps extends MemberDialogProps {
  /** Calls one of the member's routes, and says `done` if it is accepted. */
  send: (done: string, method: string, suffix: string, body?: object) => Promise<Reply>;
}

function NewPassword({ makeCard, onClose }: StepProps): ReactNode {
  return (
    <>
      <p>
        They are signed out everywhere, and their old password and bot key stop working. You get a new card to
        print.
      </p>
      <Answers answer="Make a new card" send={makeCard} onClose={onClose} />
    </>
  );
}

function CorrectName({ member, send, onClose }: StepProps): ReactNode {
  return (
    <OneFieldForm
      label="Real name"
      hint="Only this group’s organisers and the host see it."
      action="Save"
      initial={member.realName}
      autoFocus
      submit={(realName) => send('The name is corrected.', 'PATCH', '', { realName })}
      onDone={onClose}
    />
  );
}

function Move({ group, send, onClose }: StepProps): ReactNode {
  const { api } = use(GroupViewerContext);
  const { value, error } = useServerValue(() => api().request('GET', 'groups', groupListSchema));
  const [chosen, setChosen] = useState<string>();
  const [stay, setStay] = useState(false);
  if (!value) return error ? <ErrorText>{error.message}</ErrorText> : <Loading />;
  const others = value.groups.filter(({ id }) => id !== group.id);
  const groupId = chosen ?? others[0]?.id;
  if (!groupId) return <p>You have no other group. The host can move a member to anybody’s group.</p>;
  return (
    <>
      <Choice
        label="To"
        options={others.map(({ id }) => id)}
        titleOf={(option) => others.find(({ id }) => id === option)?.name ?? ''}
        value={groupId}
        onChange={setChosen}
      />
      <Switch label="Keep them in this group too" checked={stay} onChange={setStay} />
      {!stay && (
        <p className="hint">
          Their marks stay, but only the new group’s organisers will see their real name beside them.
        </p>
      )}
      <Answers
        answer={stay ? 'Add' : 'Move'}
        send={() => send('They are in the other group.', 'POST', '/move', { groupId, stay })}
        onClose={onClose}
      />
    </>
  );
}

function AttachGuest({ group, send, onClose }: StepProps): ReactNode {
  const { api } = use(GroupViewerContext);
  const [search, setSearch] = useState('');
  const [guest, setGuest] = useState<{ id: string; name: string }>();
  const path = withQuery(`groups/${group.id}/guests`, { search: search.trim(), limit: GUESTS_SHOWN });
  const { value, error } = useServerValue(() => api().request('GET', path, guestsSchema), path);
  if (guest)
    return (
      <>
        <p>
          The matches, scores and ratings of <bdi>{guest.name}</bdi> {tagOf(guest.id)} become this member’s,
          and the guest is signed out. This cannot be undone.
        </p>
        <Answers
          answer="Attach the guest"
          send={() => send('The guest is attached.', 'POST', '/attach', { guestId: guest.id })}
          onClose={onClose}
        />
      </>
    );
  return (
    <>
      <Field
        type="search"
        label="The name that they played under as a guest"
        autoFocus
        error={error?.message}
        value={search}
        onChange={setSearch}
      />
      {value?.guests.length === 0 && <p className="soft">There is no such guest.</p>}
      <ul className={styles.guests}>
        {value?.guests.map(({ id, name, createdAt, matches }) => (
          <li key={id} className="row">
            <Button onClick={() => setGuest({ id, name })}>
              <bdi>{name}</bdi>
            </Button>
            <span className="hint">
              {tagOf(id)} · joined {when(createdAt)} · {counted(matches, 'match', 'matches')}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Remove({ send, onClose }: StepProps): ReactNode {
  const [erase, setErase] = useState(false);
  return (
    <>
      <p>
        {erase
          ? 'Their login, scores, ratings and bots are erased too. This cannot be undone.'
          : 'Their real name is deleted. They keep their login and results, and can still sign in.'}
      </p>
      <Switch label="Erase the player too" checked={erase} onChange={setErase} />
      <Answers
        answer={erase ? 'Erase for good' : 'Remove'}
        send={() =>
          send(erase ? 'The player is erased.' : 'The member is removed.', 'DELETE', `?erase=${erase}`)
        }
        onClose={onClose}
      />
    </>
  );
}

const STEPS: Record<string, ComponentType<StepProps>> = {
  'Reset the password': NewPassword,
  'Correct the name': CorrectName,
  'Move to another group': Move,
  'Attach an earlier guest': AttachGuest,
  'Remove from the group': Remove,
};

export function MemberDialog(props: MemberDialogProps): ReactNode {
  const { group, member, onClose } = props;
  const viewer = use(GroupViewerContext);
  const [step, setStep] = useState('');
  const Step = STEPS[step];
  const send: StepProps['send'] = async (done, method, suffix, body) => {
    const reply = await change(
      viewer,
      method,
      `groups/${group.id}/members/${member.playerId}${suffix}`,
      body,
    );
    if (reply.ok) toast(done);
    return reply;
  };
  return (
    <Dialog title={step || 'Member'} onClose={onClose}>
      <p className="wrap-anywhere">
        <b>
          <bdi>{member.realName}</bdi>
        </b>{' '}
        <span className="soft">
          plays as <bdi>{member.name}</bdi>
          {member.username && (
            <>
              , with the username <code>{member.username}</code>
            </>
          )}
        </span>
      </p>
      {Step ? (
        <Step {...props} send={send} />
      ) : (
        <div className={styles.steps}>
          {!viewer.isAdmin && <ButtonLink to={`/players/${member.playerId}`}>Bests and matches</ButtonLink>}
          {Object.keys(STEPS).map((title) => (
            <Button key={title} onClick={() => setStep(title)}>
              {title}
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
