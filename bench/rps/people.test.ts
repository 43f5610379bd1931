import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readPeople } from './people.ts';

function folderWith(files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(join(tmpdir(), 'people-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

describe('reading recorded people', () => {
  it.each([
    ['a clean file', 'game,human,bot\n1,r?s,ppr\n'],
    ['a BOM, CRLF, capitals and spaces', '\ufeffHuman, Bot\r\n R?S , PPR\r\n\r\n'],
    ['a title, semicolons and quotes', 'Games\n\nbot;human\n"ppr";"r?s"\n;\n'],
    ['UTF-16', Buffer.from('\ufeffhuman\tbot\r\nr?s\tppr', 'utf16le')],
  ])('reads %s, leaving out missed rounds', (_, content) => {
    expect(readPeople(folderWith({ 'games.csv': content, 'README.md': 'Notes' }))).toEqual([
      [
        { player: 0, house: 1 },
        { player: 2, house: 0 },
      ],
    ]);
  });

  it.each([
    ['a,b\nr,p', /games\.csv: it has no header row/],
    ['human,bot\nr,p\nrr,p', /games\.csv: row 3: "human" has 2 moves and "bot" has 1/],
    ['human,bot\n012,120', /row 2: no round was played/],
    ['human,bot\n', /no games/],
  ])('says what is wrong with %j', (content, message) => {
    expect(() => readPeople(folderWith({ 'games.csv': content }))).toThrow(message);
  });

  it('says when the path leads to no games', () => {
    expect(() => readPeople(folderWith({}))).toThrow('no .csv file');
    expect(() => readPeople(join(folderWith({}), 'missing'))).toThrow('no folder or file');
  });
});
