// Tells a GraphQL query from a mutation, and what a JSON answer says of itself. Nothing else of a body is kept.

import type { Details, Errors } from './facts.js';
import { attempt } from './wrap.js';

export type Operation = Required<Pick<Details, 'graphql' | 'operation'>>;
type Json = Record<string, unknown>;

const LONGEST_BODY = 200_000;
const REQUEST_KEYS = new Set(['query', 'variables', 'operationName', 'extensions', 'id', 'documentId']);
const STRINGS_AND_COMMENTS = /"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|#.*/g;
const HEADING = /^(?:(query|mutation|subscription|fragment)\b\s*(\w*)[^:]*)?$/;

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;
const isFilled = (value: unknown) => (isObject(value) ? Object.keys(value).length > 0 : Boolean(value));

/** Lists a document's operations, or none if the text is no such document. */
function operationsIn(source: string): Operation[] {
  const text = source.replace(STRINGS_AND_COMMENTS, '""');
  const found: Operation[] = [];
  let heading = '';
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/[{}()]|[^{}()]+/g)) {
    if (token === '{' && depth === 0) {
      const [whole, type, name = ''] = HEADING.exec(heading.replaceAll('""', '').trim()) ?? [];
      if (whole === undefined || !/^\{[\s"]*[\w.]/.test(text.slice(index, index + 200))) return [];
      if (type !== 'fragment') found.push({ graphql: type === 'mutation' ? type : 'query', operation: name.slice(0, 100) });
      heading = '';
    }
    if (token === '{' || token === '(') depth++;
    else if (token === '}' || token === ')') depth--;
    else if (depth === 0) heading += token;
  }
  return depth === 0 ? found : [];
}

/** A persisted query has no text, so only its method can say that it reads. */
function operationOfRequest(request: unknown, method: string): Operation | undefined {
  if (!isObject(request) || !Object.keys(request).every((key) => REQUEST_KEYS.has(key))) return undefined;
  const name = typeof request.operationName === 'string' ? request.operationName.slice(0, 100) : '';
  if (typeof request.query === 'string') {
    const all = operationsIn(request.query);
    return all.length === 1 ? all[0] : all.find(({ operation }) => operation === name);
  }
  const isPersisted = /^\w+$/.test(name) && (request.extensions || request.id || request.documentId);
  return isPersisted ? { graphql: method === 'GET' ? 'query' : '', operation: name } : undefined;
}

/** Returns a request's operation if it is GraphQL. A batch is a query only if all of it is. */
export function operationOf(method: string, url: URL, body: unknown): Operation | undefined {
  if (method === 'GET') {
    if (!/[?&](query|operationName)=/.test(url.search)) return undefined;
    return operationOfRequest(Object.fromEntries([...url.searchParams].filter(([key]) => REQUEST_KEYS.has(key))), method);
  }
  if (typeof body !== 'string' || body.length > LONGEST_BODY || !/"(query|operationName)"/.test(body)) return undefined;
  const batch = [attempt(() => JSON.parse(body))].flat().map((request) => operationOfRequest(request, method));
  if (batch.includes(undefined)) return undefined;
  return batch.find((one) => one?.graphql === 'mutation') ?? batch.find((one) => one?.graphql === '') ?? batch[0];
}

export function errorsIn(answer: unknown, isGraphQL: boolean): Errors | '' {
  if (isGraphQL) {
    const results = [answer].flat().filter(isObject);
    if (!results.some(({ errors }) => isFilled(errors))) return '';
    return results.some(({ data }) => isObject(data) && Object.values(data).some((field) => field !== null)) ? 'someData' : 'noData';
  }
  if (!isObject(answer)) return '';
  const { ok, success, status, error, errors } = answer;
  return ok === false || success === false || status === 'error' || status === 'fail' || isFilled(error) || isFilled(errors)
    ? 'ownError'
    : '';
}
