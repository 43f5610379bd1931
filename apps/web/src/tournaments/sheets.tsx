import { sheetPath } from '@fairground/client';
import { TOURNAMENT_SHEETS, type TournamentSheet } from '@fairground/protocol';
import { ButtonLink, describeError, toast } from '@fairground/view';
import type { ReactNode } from 'react';
import { api } from '../api/identity.ts';
import { download } from '../ui/download.ts';

async function saveSheet(id: string, sheet: TournamentSheet): Promise<void> {
  const reply = await download(api(), sheetPath(id, sheet).replace('api/v1/', ''));
  if (!reply.ok) toast(describeError(reply.error));
}

/** The CSV downloads. */
export function CsvDownloads({ id }: { id: string }): ReactNode {
  return TOURNAMENT_SHEETS.map((sheet) => (
    <ButtonLink
      key={sheet}
      reloadDocument
      download
      to={`/${sheetPath(id, sheet)}`}
      icon="download"
      onClick={(event) => {
        event.preventDefault();
        void saveSheet(id, sheet);
      }}
    >
      CSV of {sheet}
    </ButtonLink>
  ));
}
