import { readFileSync } from 'node:fs';
import ts from 'typescript';

function commentOf(node: ts.Node): string {
  const docs = ts.getJSDocCommentsAndTags(node).filter(ts.isJSDoc);
  return docs
    .map(({ comment }) => ts.getTextOfJSDocComment(comment))
    .join(' ')
    .replaceAll('\n', ' ');
}

function firstObjectIn(node: ts.Node): ts.ObjectLiteralExpression | undefined {
  return ts.isObjectLiteralExpression(node) ? node : ts.forEachChild(node, firstObjectIn);
}

/** The doc comments of a constant in the protocol package: its own, and those of the first object in it, by key. */
export function commentsOf(file: string, name: string): { own: string; fields: Map<string, string> } {
  const path = new URL(`../../packages/protocol/src/${file}`, import.meta.url);
  const source = ts.createSourceFile(file, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const constant = source.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .find((each) => each.name.getText() === name);
  if (!constant) throw new Error(`${file} has no constant ${name}`);
  const properties = firstObjectIn(constant)?.properties ?? [];
  const fields = [...properties].map(
    (each) => [each.name?.getText().replaceAll("'", '') ?? '', commentOf(each)] as const,
  );
  return { own: commentOf(constant), fields: new Map(fields) };
}
