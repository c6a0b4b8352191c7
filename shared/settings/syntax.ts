import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { TOO_DEEP, tooDeepAt } from '../json-depth';

export interface Fault {
  /** Where in the text it is. */
  offset: number;
  message: string;
}

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not JSON; names and text go in straight double quotes',
  InvalidNumberFormat: 'a number is malformed',
  UnexpectedEndOfNumber: 'a number is cut short',
  PropertyNameExpected: 'a name in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the closing }',
  UnexpectedEndOfComment: 'a comment is never closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidUnicode: 'a backslash must be written twice',
  InvalidEscapeCharacter: 'a backslash must be written twice',
  InvalidCharacter: 'a string holds a raw tab or control character',
};

/** Text copied from a web page brings spaces that look like any other. */
function unseenAt(text: string, { error, offset, length }: ParseError): string | undefined {
  if (printParseErrorCode(error) !== 'InvalidSymbol') return undefined;
  const code = /[\p{Z}\p{Cf}]/u.exec(text.slice(offset, offset + length))?.[0].codePointAt(0);
  if (code === undefined) return undefined;
  return `an invisible character, U+${code.toString(16).toUpperCase().padStart(4, '0')}, is not JSON`;
}

export interface Syntax {
  root: Node | undefined;
  /** The first error. Those after it are mostly its echoes. */
  fault: Fault | undefined;
  /** Where the meaning of the text becomes uncertain. A missing comma leaves no doubt. */
  doubtFrom: number | undefined;
}

export function parseSyntax(text: string): Syntax {
  const deep = tooDeepAt(text);
  if (deep !== undefined) {
    return { root: undefined, fault: { offset: deep, message: TOO_DEEP }, doubtFrom: 0 };
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const nameOf = ({ error }: ParseError): keyof typeof SYNTAX_FAULTS => printParseErrorCode(error);
  const doubt = errors.find((error) => nameOf(error) !== 'CommaExpected');
  const first = doubt ?? errors[0];
  const fault = first && {
    offset: Math.min(first.offset, text.trimEnd().length),
    message: unseenAt(text, first) ?? SYNTAX_FAULTS[nameOf(first)] ?? 'this is not JSON',
  };
  if (root && root.type !== 'object' && !fault) {
    const message = 'the settings must be an object, between { and }';
    return { root, fault: { offset: root.offset, message }, doubtFrom: 0 };
  }
  return { root, fault, doubtFrom: doubt?.offset };
}

export interface Member {
  name: string;
  offset: number;
  value: Node | undefined;
}

export function membersIn(node: Node | undefined): Member[] {
  if (node?.type !== 'object') return [];
  return (node.children ?? []).map(({ children, offset }) => ({
    name: String(children?.[0]?.value),
    offset,
    value: children?.[1],
  }));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
