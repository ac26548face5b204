import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import * as z from 'zod';
import { spanOfMatch, type Location, type Span } from './position';
import type { Problem } from './problem';
import type { SourceFile } from './sourceFile';

/** For the files that users keep. A later release reads its own version, and all before it. */
export const versionOne = z.literal(1, {
  error: ({ input }) =>
    typeof input === 'number' && input > 1
      ? 'expected the number 1; a later version needs a later Specwarden'
      : 'expected the number 1',
});

const DEEPEST_JSON = 100;

type Path = readonly PropertyKey[];

export interface JsonDocument<Value> {
  /** What is left once the faulty members are set aside, if the schema still accepts that. */
  readonly value: Value | undefined;
  readonly problems: readonly Problem[];
  /** Where a member is written, or the nearest one around it. */
  readonly locate: (path: Path) => Location;
}

/** Reads a JSON file against a schema and says where each fault is. */
export function readJson<Value>(file: SourceFile, schema: z.ZodType<Value>): JsonDocument<Value> {
  const tooDeep = findTooDeep(file);
  if (tooDeep) return { value: undefined, problems: [tooDeep], locate: () => tooDeep.location };

  const errors: ParseError[] = [];
  const root = parseTree(file.text, errors, { disallowComments: true, allowEmptyContent: true });
  const locate = (path: Path): Location => locateMember(file, root, path);
  const data: unknown = root ? getNodeValue(root) : {};

  const faults = findFaults(schema, data);
  // From the end, so that removing one list item does not move the next.
  for (const { path } of faults.toReversed()) removeMember(data, path);

  // After a syntax error the parser guesses, and faults in its guesses would only mislead.
  const problems = errors[0]
    ? [syntaxProblem(file, errors[0])]
    : faults.map(({ path, message }) => ({ location: locate(path), message }));
  return { value: schema.safeParse(data).data, problems, locate };
}

/** The parser is recursive, and would overflow the stack. */
function findTooDeep(file: SourceFile): Problem | undefined {
  const bracket = bracketDeeperThan(DEEPEST_JSON, file.text);
  const message = `This JSON nests deeper than the limit of ${DEEPEST_JSON}.`;
  return bracket && { location: file.locate(bracket), message };
}

export function bracketDeeperThan(limit: number, json: string): Span | undefined {
  let depth = 0;
  for (const match of json.matchAll(/"(?:[^"\\\n]|\\.)*"?|([[{])|([\]}])/g)) {
    depth = Math.max(0, depth + (match[1] ? 1 : match[2] ? -1 : 0));
    if (depth > limit) return spanOfMatch(match);
  }
  return undefined;
}

export interface Fault {
  readonly path: Path;
  readonly message: string;
}

/** One sentence for each way in which data departs from a schema. */
export function findFaults(schema: z.ZodType, data: unknown): Fault[] {
  const { error } = schema.safeParse(data, { reportInput: true });
  return (error?.issues ?? []).flatMap((issue) => {
    if (issue.code === 'unrecognized_keys') {
      const paths = issue.keys.map((key) => [...issue.path, key]);
      return paths.map((path) => ({ path, message: `${nameOf(path)} is not a known key.` }));
    }
    const cause = issue.input === undefined ? 'is missing' : `is not valid: ${reasonOf(issue)}`;
    return [{ path: issue.path, message: `${nameOf(issue.path)} ${cause}.` }];
  });
}

function nameOf(path: Path): string {
  return path.length === 0 ? 'The content' : `"${path.map(String).join('.')}"`;
}

function reasonOf(issue: z.core.$ZodIssue): string {
  return issue.message.replace(/^(Invalid \w+|Too \w+): /, '');
}

function syntaxProblem(file: SourceFile, { error, offset, length }: ParseError): Problem {
  const isAfterLastComma =
    /[\]}]/.test(file.text.charAt(offset)) && file.text.slice(0, offset).trimEnd().endsWith(',');
  const cause = isAfterLastComma
    ? 'no comma may stand before a closing bracket'
    : printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
  return {
    location: file.locate({ start: offset, end: offset + length }),
    message: `This is not valid JSON: ${cause.toLowerCase()}.`,
  };
}

function locateMember(file: SourceFile, root: Node | undefined, path: Path): Location {
  if (!root || path.length === 0) return file.locate(file.lineAt(root?.offset ?? 0));
  const steps = path.filter((step) => typeof step !== 'symbol');
  const value = findNodeAtLocation(root, steps);
  if (!value) return locateMember(file, root, path.slice(0, -1));
  const { offset, length } = value.parent?.type === 'property' ? value.parent : value;
  return file.locate({ start: offset, end: offset + length });
}

function removeMember(data: unknown, [step, ...rest]: Path): void {
  if (step === undefined || typeof data !== 'object' || data === null) return;
  if (rest.length > 0) removeMember(Reflect.get(data, step), rest);
  else if (Array.isArray(data)) data.splice(Number(step), 1);
  else Reflect.deleteProperty(data, step);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
