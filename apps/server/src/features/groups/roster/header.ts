// What the columns of a roster are called, in the languages that it is likely to be in.
import { foldText } from '@fairground/protocol';

/** A header is looked for in this many rows, not counting empty ones. */
export const HEADER_ROWS = 12;
const LONGEST_HEADING = 60;

/** Only letters and digits count, so `First_Name:` is `first name`. */
function keyOf(heading: string): string {
  return foldText(heading.slice(0, LONGEST_HEADING)).replace(/[^\p{L}\p{N}]/gu, '');
}

function keys(headings: string): string[] {
  return headings.split(',').map(keyOf);
}

/** In each list, an earlier heading wins over a later one. */
const HEADINGS = {
  whole: keys(`
    full name, real name, display name, name, names, nom complet, nombre completo, nome completo, namn, navn, naam, nimi,
    nom, nombre, nome, imię i nazwisko, ad soyad, фио, ονοματεπώνυμο, 姓名, 氏名, 名前, 이름, الاسم, שם, नाम,
    student, pupil, learner, member, participant, player, élève, elev, schüler, leerling, alumno, aluno, ученик`),
  first: keys(`
    first name, first names, given name, given names, forename, forenames, first, vorname, prénom, förnamn, fornavn,
    voornaam, etunimi, imię, jméno, имя, όνομα, 名`),
  last: keys(`
    last name, surname, family name, last, nachname, familienname, nom de famille, efternamn, efternavn, etternavn,
    achternaam, sukunimi, apellidos, apellido, cognome, sobrenome, apelido, nazwisko, příjmení, фамилия, επώνυμο, 姓`),
  id: keys('id, sis id, sourced id, upn, admission number, email, email address, mail'),
};

/** Words that may come first in a heading, as in `Student name` and `Legal surname`. */
const PREFIX = /^(students?|pupils?|learner|member|child|legal|preferred|chosen)/;

/** The columns that together make a name, in order, and the one that tells namesakes apart. */
export interface Columns {
  name: number[];
  id: number | undefined;
}

function find(cells: string[], headings: string[]): number | undefined {
  const written = cells.map(keyOf);
  for (const candidates of [written, written.map((key) => key.replace(PREFIX, ''))])
    for (const heading of headings) if (candidates.includes(heading)) return candidates.indexOf(heading);
  return undefined;
}

/** Undefined if the row is no header. Beside a first name, `Name` is the last name, and the other way round. */
export function readHeader(cells: string[]): Columns | undefined {
  const [whole, first, last, id] = Object.values(HEADINGS).map((headings) => find(cells, headings));
  const parts = first === undefined && last === undefined ? [whole] : [first ?? whole, last ?? whole];
  const name = parts.filter((column) => column !== undefined);
  return name.length > 0 ? { name, id } : undefined;
}

/** Of two rows that could be the header, the one with more name columns wins, and then the wider. */
export function headerScore(cells: string[]): number {
  const header = readHeader(cells);
  return header ? header.name.length * 1000 + cells.length : 0;
}
