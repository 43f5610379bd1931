import { joinCodeHeader, sheetPath } from '@fairground/client';
import { errorResponseSchema, TOURNAMENT_SHEETS, type TournamentSheet } from '@fairground/protocol';
import { ButtonLink, describeError, save, toast } from '@fairground/view';
import type { ReactNode } from 'react';
import { ARCADE_URL } from '../api/address.ts';
import { joinCode } from '../api/join-code.ts';

/** A link cannot carry the join code, nor say why it was refused. */
async function saveSheet(id: string, sheet: TournamentSheet): Promise<void> {
  const headers = joinCodeHeader(joinCode.get());
  const response = await fetch(new URL(sheetPath(id, sheet), ARCADE_URL), { headers }).catch(() => undefined);
  const name = /filename="(.+)"/.exec(response?.headers.get('content-disposition') ?? '')?.[1];
  if (response?.ok) return save(await response.blob(), name ?? `tournament-${sheet}.csv`);
  const refusal = errorResponseSchema.safeParse(await response?.json().catch(() => undefined));
  toast(refusal.success ? describeError(refusal.data.error) : 'The server cannot be reached.');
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
