import { LIMITS } from '@fairground/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HttpRefusal } from '../../../common/http/http-errors.ts';
import { readRoster } from './read-roster.ts';

const PEOPLE = [
  ['Åsa', 'Öberg'],
  ['Seán', "O'Neill"],
  ['Sam', 'Lee'],
  ['Sam', 'Lee'],
  ['Мария', 'Иванова'],
  ['太郎', '山田'],
  ['Jean-Luc', 'de la Tour'],
];
const NAMES = PEOPLE.map((parts) => parts.join(' '));
const lines = (row) => PEOPLE.map(([first, last], index) => row(first, last, index + 1)).join('\n');
const read = async (file) => (await readRoster(Buffer.from(file))).people.map(({ realName }) => realName);

test.each([
  ['pasted names', NAMES.join('\n')],
  ['a numbered list', lines((first, last, n) => `${n}. ${first} ${last}`)],
  ['a title and no header', `Class 7B\n\n${NAMES.join('\n')}`],
  ['two pasted columns', lines((first, last) => `${first}\t${last}`)],
  [
    'numbers and addresses with no header',
    lines((first, last, n) => `${n},${first} ${last},p${n}@school.test`),
  ],
  ['the last name first', `Surname;Forename;Form\n${lines((first, last) => `${last};${first};7B`)}`],
  [
    'a German export',
    `sep=;\nKlasse 7b;;\nName;Vorname;Nr.\n${lines((first, last, n) => `${last};${first};${n}`)}`,
  ],
  [
    'a gradebook export',
    `Student,ID,Quiz\n    Points Possible,,10\n${lines((first, last, n) => `${first} ${last},${n},8`)}`,
  ],
  ['a total', `Student Name,ID\n${lines((first, last, n) => `${first} ${last},${n}`)}\nTotal: 7,`],
  [
    'UTF-16 from Excel',
    Buffer.from(`\uFEFFFirst name\tLast name\r\n${lines((first, last) => `${first}\t${last}`)}`, 'utf16le'),
  ],
])('%s gives the same people as a clean file', async (_title, file) => {
  expect(await read(file)).toEqual(NAMES);
});

test('any mix of separator, line end, quoting, letter case, title and empty rows gives the same people', async () => {
  const style = fc.record({
    separator: fc.constantFrom(',', ';', '\t'),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    bom: fc.constantFrom('', '\uFEFF'),
    quote: fc.constantFrom('', '"'),
    title: fc.constantFrom([], [['Register for 7B']], [['Hill School', '', ''], []]),
    header: fc.constantFrom(['First name', 'Last name', 'Form'], ['FIRST_NAME', 'LAST_NAME', 'FORM']),
    order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    gap: fc.nat(PEOPLE.length + 1),
  });
  const property = fc.asyncProperty(
    style,
    async ({ separator, end, bom, quote, title, header, order, gap }) => {
      const table = [header, ...PEOPLE.map((parts) => [...parts, '7B'])].map((cells) =>
        order.map((at) => cells[at]),
      );
      const rows = [...title, ...table.toSpliced(gap, 0, ['', '', ''])];
      const file = rows
        .map((cells) => cells.map((cell) => quote + cell + quote).join(separator) + end)
        .join('');
      expect(await read(bom + file)).toEqual(NAMES);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ['Name,Form\nAnn Lee,7B\n,7B', /Row 3: it has no name/],
  ['Name,Form\nLee, Ann,7B', /Row 2: it has more cells than the header/],
  ['Name,Form\nAnn Lee,7B\n"Bo Ek,7B\nCy Ng,7B', /Row 3: a quotation mark/],
  [Buffer.from('Name\nAnn\nÅsa', 'latin1'), /Row 3: .*CSV UTF-8/],
  ['Hill School\n\nAnn Lee\nBo Ek', /Row 1: .* may be a title or a name/],
  ['Ann Lee,absent\nBo Ek,present', /Row 1: it is not clear/],
  ['Ann Lee, Bo Ek, Cy Ng', /Row 1: it is not clear/],
  [`Name\n${'x'.repeat(LIMITS.realNameLength + 1)}`, /Row 2: A name can be up to/],
  ['PK\x03\x04\0\0', /not a text file/],
  ['\n , \n', /no names/],
  ['Ann\n'.repeat(LIMITS.rosterRows + 1), /more than 3000 rows/],
])('an unclear roster is refused with its cause: %#', async (file, message) => {
  await expect(read(file)).rejects.toHaveProperty('refusal.error.message', expect.stringMatching(message));
});

test('any text is read or refused, and never throws anything else', async () => {
  const unit = fc.constantFrom('Name', 'Ann', ' ', ',', ';', '\t', '"', '\n', '\r', '7', '@', 'é', '=');
  const property = fc.asyncProperty(fc.string({ unit, maxLength: 40 }), async (file) => {
    const names = await read(file).catch((error) => void expect(error).toBeInstanceOf(HttpRefusal));
    for (const name of names ?? []) expect(name).toMatch(/\p{L}/u);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
