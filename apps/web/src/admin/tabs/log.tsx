import { auditEntrySchema, ERASED_NAME, type AuditEntry } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { dateAndTime } from '../../ui/format.ts';
import { ActionButton, Row, SearchList } from '../list.tsx';
import { allowing } from './names.tsx';

const ACTION_TITLES: Record<AuditEntry['action'], string> = {
  closeRoom: 'Closed the room',
  renamePlayer: 'Renamed',
  banPlayer: 'Banned',
  unbanPlayer: 'Lifted the ban on',
  erasePlayer: 'Erased the player',
  eraseOwnMember: 'Erased their own player, and so left',
  hideName: 'Hid the name',
  allowName: 'Allowed the name',
  hideScene: 'Hid the scene',
  showScene: 'Brought back the scene',
  removeScore: 'Removed a score of',
  resetBoards: 'Started the leaderboards afresh',
  cancelTournament: 'Cancelled',
  changeSettings: 'Changed the settings',
  newScreenKey: "Made the projector's link",
  revokeScreenKey: "Ended the projector's link",
  downloadBackup: 'Downloaded the backup',
  createLogin: 'Made a login for',
  resetPassword: 'Made a new password for',
  createGroup: 'Made the group',
  renameGroup: 'Renamed the group',
  deleteGroup: 'Deleted the group',
  addMembers: 'Added members to',
  newCards: 'Made new passwords in',
  correctMember: 'Corrected the real name of',
  moveMember: 'Moved',
  removeMember: 'Removed from a group',
  attachGuest: 'Attached a guest to',
  addGroupOrganiser: 'Gave a group to',
  removeGroupOrganiser: 'Took a group from',
  installGame: 'Installed the game',
  removeGame: 'Removed the game',
  declineGame: 'Declined the game',
  stopFailingGame: 'Switched off the failing game',
  addOrganiser: 'Made an organiser of',
  removeOrganiser: 'Took the role of organiser from',
};

function actorOf({ actor, action }: AuditEntry): string {
  if (!actor) return action === 'stopFailingGame' ? 'the server' : 'the admin';
  return actor.username ? `${actor.name} (${actor.username})` : actor.name;
}

function EntryRow(entry: AuditEntry): ReactNode {
  const { at, action, subject, detail } = entry;
  const isRename = action === 'renamePlayer' || action === 'renameGroup';
  return (
    <Row
      title={
        <>
          <span className="soft">{ACTION_TITLES[action]}</span> <bdi>{subject}</bdi>
        </>
      }
      facts={[dateAndTime(at), detail && (isRename ? `to ${detail}` : detail), `by ${actorOf(entry)}`]}
    >
      {action === 'hideName' && subject !== null && subject !== ERASED_NAME && (
        <ActionButton adminAction={allowing(subject)}>Allow again</ActionButton>
      )}
    </Row>
  );
}

export function Log(): ReactNode {
  return (
    <SearchList
      path="audit"
      schema={auditEntrySchema}
      label="Find an entry by a name in it"
      empty="Nothing has been done here yet."
      keyOf={({ id }) => id}
      row={EntryRow}
    />
  );
}
